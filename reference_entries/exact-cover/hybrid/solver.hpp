// Exact cover with colours, by two searches:
//
//   Sweep            bitsets, many states at a time, equal states counted once; few items only
//   WeightedSearch   lists, one state at a time, branching where it has failed before; any size
//
// A problem that fits the sweep goes straight there. Any other starts in the weighted search, which
// hands over each branch that has become small enough and has proved to be laborious.
#pragma once

#include <puzzlebench/exact_cover.h>

#include <cstdint>

namespace hybrid {

// Means what SolveExactCover means. Calls share buffers, though nothing that is in them, so only
// one may run at a time.
int64_t solve(const ExactCover& input, int64_t limit, uint32_t* solutions, int64_t keep);

}  // namespace hybrid
