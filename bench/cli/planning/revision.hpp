#pragma once

// Entries as they were in a git revision.

#include <string>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// For each contestant that the revision has too, adds that version as NAME@REVISION, from a copy in
// the cache. Throws UsageError if git does not know the revision.
void add_predecessors(const std::string& revision, std::vector<Candidate>& candidates);

// An entry that has not changed is its own predecessor, and is judged only once.
void drop_unchanged_predecessors(std::vector<Entrant>& entrants);

}  // namespace pb
