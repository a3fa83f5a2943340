#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace pb {

// Whether --feedback names one archive, and not a folder.
bool is_feedback_zip(const std::filesystem::path& path);

// Puts `files`, by their names, in the place of the feedback that `folder` has. Each ends in a
// checksum, and only a file that still matches its own is ever replaced or removed. Beside any
// other, the new text gets a name such as ann.new.txt. Returns what could not be done.
std::vector<std::string> renew_feedback(const std::filesystem::path& folder,
                                        const std::map<std::string, std::string>& files);

}  // namespace pb
