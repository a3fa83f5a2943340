// The depth-first search, written once for every kind of grid.
#pragma once

#include <puzzlebench/entry.h>

#include <cstdint>
#include <type_traits>

#include "branch.hpp"
#include "grid.hpp"
#include "propagate.hpp"
#include "solver.hpp"
#include "squares.hpp"

namespace classic {

// Flattened, so that the grid stays in registers from one step to the next.
template <class Squares>
[[gnu::flatten]] int64_t search(const uint8_t* givens, int64_t limit, uint8_t* solutions,
                                int64_t keep) {
  Squares grid;
  constexpr size_t vectors = std::extent_v<decltype(grid.at)>;
  if (!read_givens(givens, grid)) return PB_ILLEGAL;
  Squares untried[82];  // Each guess on the path has solved a square.
  int depth = 0;
  int64_t found = 0;   // Years of search would not bring it to INT64_MAX.
  int64_t weight = 1;  // How many solutions each one below `grid` stands for.
  for (;;) {
    const Outcome outcome = propagate(grid);
    if (outcome == Outcome::stuck) {
      // If every open square has two candidates, each open digit has two places in each group. So
      // swapping all those squares turns the solutions on one side of a guess into those on the
      // other, and one side is counted twice. The same holds all the way down, so the path yields
      // one solution to write, and is only taken once no more than one is wanted.
      const bool mirrored = found + 1 >= keep && has_only_pairs(grid);
      guess(grid, mirrored ? rank_by_place(grid) : rank_by_promise(grid), untried[depth]);
      if (mirrored) {
        weight *= 2;
      } else {
        ++depth;
      }
      continue;
    }
    if (outcome == Outcome::solved) {
      if (found < keep) write_solution(grid, solutions + 81 * found);
      found += weight;
      if (limit > 0 && found >= limit) return limit;
    }
    weight = 1;
    if (depth == 0) break;
    --depth;
#pragma GCC unroll 9
    for (size_t i = 0; i < vectors; ++i) grid.at[i] = untried[depth].at[i];
  }
  // Equal givens fail the first pass, so only a puzzle without solutions needs this check.
  return found == 0 && repeats_a_given(givens) ? PB_ILLEGAL : found;
}

}  // namespace classic
