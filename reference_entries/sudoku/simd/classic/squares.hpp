// Between the ABI's 81 bytes and a Grid.
#pragma once

#include <cstdint>

#include "grid.hpp"

namespace classic {

// False if a given is above 9.
template <class Boxes>
bool read_givens(const uint8_t* givens, Grid<Boxes>& grid) {
  uint16_t lanes[9][16] = {};
  for (int row = 0; row < 9; ++row) {
    for (int column = 0; column < 9; ++column) {
      const int given = givens[9 * row + column];
      if (given > 9) return false;
      lanes[row % 3 * 3 + column % 3][row / 3 * 4 + column / 3] =
          static_cast<uint16_t>(given == 0 ? all_digits : 1 << (given - 1));
    }
  }
  for (int i = 0; i < 9; ++i) grid.at[i] = Boxes::load(lanes[i]);
  return true;
}

template <class Boxes>
void write_solution(const Grid<Boxes>& grid, uint8_t* solution) {
  uint16_t lanes[9][16];
  for (int i = 0; i < 9; ++i)
    ((grid.at[i] - Boxes::all(1)).count() + Boxes::all(1)).store(lanes[i]);
  for (int row = 0; row < 9; ++row) {
    for (int column = 0; column < 9; ++column) {
      solution[9 * row + column] =
          static_cast<uint8_t>(lanes[row % 3 * 3 + column % 3][row / 3 * 4 + column / 3]);
    }
  }
}

}  // namespace classic
