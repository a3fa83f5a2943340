#pragma once

// A roster, as a spreadsheet or a course system saves it.

#include "contest/contest_file.hpp"
#include "support/text_file.hpp"

namespace pb {

constexpr double highest_elegance = 1e9;

// `zone` is for the times that have none. Adds a note for whatever it passes over. Throws
// UsageError, with the file, line and cause.
Roster read_roster(const TextFile& file, std::vector<std::string>& notes,
                   const std::optional<TimeZone>& zone = {});

}  // namespace pb
