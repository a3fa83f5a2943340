#pragma once

// What --submissions is given: a folder or an archive, perhaps as a course system laid it out.

#include <span>
#include <string>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// One for each student or group. `functions` are those of every challenge. Throws UsageError.
std::vector<Candidate> candidates_in(const std::string& download,
                                     std::span<const std::string> functions,
                                     std::span<const std::filesystem::path> left_out);

// For one archive, or a folder with archives in it.
Candidate unpacked_candidate(const std::string& path, std::span<const std::string> functions);

}  // namespace pb
