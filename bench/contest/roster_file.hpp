#pragma once

// A roster, as a spreadsheet saves it.

#include "contest/contest_file.hpp"
#include "support/text_file.hpp"

namespace pb {

constexpr double highest_elegance = 1e9;

// Adds a note for whatever it passes over. Throws UsageError, with the file, line and cause.
std::vector<RosterRow> read_roster(const TextFile& file, std::vector<std::string>& notes);

}  // namespace pb
