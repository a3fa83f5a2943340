#pragma once

#include <map>
#include <string>
#include <string_view>

#include "record/record.hpp"

namespace pb {

constexpr std::string_view feedback_extension = ".txt";

// For an entry's author. It names no rival, and gives away neither the seed, a secret case nor the
// organiser's folders.
std::string feedback_for(const Record& record, const std::string& name);

// That for each contestant, by a file name that is safe and its own, and that its course system
// takes back.
std::map<std::string, std::string> feedback_files(const Record& record);

}  // namespace pb
