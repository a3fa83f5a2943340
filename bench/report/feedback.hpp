#pragma once

#include <map>
#include <string>

#include "record/record.hpp"

namespace pb {

// A text for each entry that is not a built-in, by a file name that is safe and its own. None names
// another such entry.
std::map<std::string, std::string> feedback_files(const Record& record);

}  // namespace pb
