// The choice of a square to guess in.
#pragma once

#include <cstdint>

#include "grid.hpp"

namespace classic {

constexpr uint16_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// Splits the grid at one square: `grid` keeps its lowest candidate and `other` gets the rest. False
// if every square is solved.
template <class Boxes>
bool branch(Grid<Boxes>& grid, Grid<Boxes>& other) {
  constexpr int solved = 0x7FFF;
  Grid<Boxes> keys;
  Boxes best = Boxes::all(solved);
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    const Boxes done = equal(but_lowest(grid.at[i]), Boxes::all(0)) & Boxes::all(solved);
    keys.at[i] = (grid.at[i].count() << 8) | Boxes::all(16 * i) | Boxes::load(lane_numbers) | done;
    best = min(best, keys.at[i]);
  }
  const int least = best.least();
  if (least == solved) return false;
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    const Boxes chosen = equal(keys.at[i], Boxes::all(least));
    const Boxes rest = but_lowest(grid.at[i]) & chosen;
    other.at[i] = (grid.at[i] & ~chosen) | rest;
    grid.at[i] = grid.at[i] ^ rest;
  }
  return true;
}

}  // namespace classic
