// The depth-first search, written once for every vector type.
#pragma once

#include <puzzlebench/entry.h>

#include <cstdint>

#include "branch.hpp"
#include "grid.hpp"
#include "propagate.hpp"
#include "solver.hpp"
#include "squares.hpp"

namespace classic {

// Flattened, so that the grid stays in registers from one step to the next.
template <class Boxes>
[[gnu::flatten]] int64_t search(const uint8_t* givens, int64_t limit, uint8_t* solutions,
                                int64_t keep) {
  Grid<Boxes> grid;
  if (!read_givens(givens, grid)) return PB_ILLEGAL;
  Grid<Boxes> untried[82];  // Each guess on the path has solved a square.
  int depth = 0;
  int64_t found = 0;  // One at a time, it cannot reach INT64_MAX.
  for (;;) {
    if (propagate(grid)) {
      if (branch(grid, untried[depth])) {
        ++depth;
        continue;
      }
      if (found < keep) write_solution(grid, solutions + 81 * found);
      if (++found == limit) return found;
    }
    if (depth == 0) break;
    --depth;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) grid.at[i] = untried[depth].at[i];
  }
  // Equal givens fail the first deduction, so a puzzle with a solution never pays for this check.
  return found == 0 && repeats_a_given(givens) ? PB_ILLEGAL : found;
}

}  // namespace classic
