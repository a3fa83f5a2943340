#pragma once

#include <map>
#include <string>
#include <string_view>

#include "record/record.hpp"

namespace pb {

constexpr std::string_view feedback_extension = ".txt";

// A text for each entry that is not a built-in, by a file name that is safe and its own. None names
// another such entry, or gives away the seed or the organiser's folders.
std::map<std::string, std::string> feedback_files(const Record& record);

}  // namespace pb
