// Between the ABI's 81 bytes and a Grid. Unrolled, each loop is a list of moves at fixed offsets.
#pragma once

#include <cstdint>

#include "grid.hpp"

namespace classic {

static constexpr int vector_of(int square) { return square / 9 % 3 * 3 + square % 3; }
static constexpr int lane_of(int square) { return square / 27 * 4 + square % 9 / 3; }

// By the byte that is given. One above 9 leaves none.
constexpr uint16_t first_candidates[256] = {all_digits, 1, 2, 4, 8, 16, 32, 64, 128, 256};

// False if a given is above 9.
template <class Boxes>
bool read_givens(const uint8_t* givens, Grid<Boxes>& grid) {
  alignas(Boxes) uint16_t lanes[9][16];
#pragma GCC unroll 9
  for (uint16_t* vector : lanes) Boxes::all(0).store(vector);
#pragma GCC unroll 81
  for (int square = 0; square < 81; ++square) {
    lanes[vector_of(square)][lane_of(square)] = first_candidates[givens[square]];
  }
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) grid.at[i] = Boxes::load(lanes[i]);
  return !any(is_empty(least_of(grid)));
}

template <class Boxes>
void write_solution(const Grid<Boxes>& grid, uint8_t* solution) {
  alignas(Boxes) uint16_t lanes[9][16];
  // Digit d is bit d - 1, so twice that bit, less one, has d bits.
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) ((grid.at[i] << 1) - Boxes::all(1)).count().store(lanes[i]);
#pragma GCC unroll 81
  for (int square = 0; square < 81; ++square) {
    solution[square] = static_cast<uint8_t>(lanes[vector_of(square)][lane_of(square)]);
  }
}

}  // namespace classic
