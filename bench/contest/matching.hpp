#pragma once

// Which entry each row of the roster, and each [entries.NAME] table, is about.

#include <span>

#include "contest/contest_file.hpp"
#include "submission/entrant.hpp"

namespace pb {

// Null where it is about none.
struct Matches {
  std::vector<Candidate*> of_roster;
  std::vector<Candidate*> of_tables;
};

// By a group's name, by id, or else by a name in any order, case or Unicode form. Throws
// UsageError, with both names, if a match is in doubt.
Matches match_rows(const ContestFile& contest, std::span<Candidate* const> contestants);

}  // namespace pb
