#pragma once

// What kind of entry a file or folder is.

#include <filesystem>
#include <span>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// In it or below it. Or its programs, if it has no library.
std::vector<std::filesystem::path> libraries_in(const std::filesystem::path& folder);

// Headers, and sources that end in .txt, count only where nothing else could be the entry.
bool is_source_entry(const std::filesystem::path& path);

// For a candidate whose path has all that one person sent. It finds out whether that is source
// code, or else which library is meant.
void find_entry(Candidate& candidate, std::span<const std::string> functions);

}  // namespace pb
