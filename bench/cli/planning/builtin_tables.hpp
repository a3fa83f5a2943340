#pragma once

#include "submission/entrant.hpp"

namespace pb {

// A built-in NAME may have tables that are too large to ship, which the helper NAME-tables makes.
// This keeps them in the cache, checks them, and sets `tables`. If they cannot be kept, it says so,
// and the entry then makes them in each of its processes.
void provide_tables(Candidate& candidate);

}  // namespace pb
