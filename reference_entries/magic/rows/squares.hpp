// The three constructions, each as a few runs to a row, so memory is written once and in order.
#pragma once

#include <algorithm>

#include "../../common/runs.hpp"

namespace magic_rows {

void build_with_avx2(std::uint32_t order, std::uint32_t* cells);

inline namespace LANES_PATH {

using lanes::Shape;
using lanes::write_run;

// A square of odd order n, counted from 0, has two digits in base n:
//
//   high = (column + row + (n + 1) / 2) mod n      low = (column - row + (n - 1) / 2) mod n
//
// Each digit takes every value along a row, a column and one diagonal, and has its mean value all
// along the other diagonal. So a row climbs by n + 1 a cell, and drops where either digit wraps.
// Calls `run(begin, end, base)` for the three stretches, whose cells are base + (n + 1) * column.
template <class Run>
void for_each_odd_run(std::uint32_t n, std::uint32_t row, Run run) {
  const auto wrap = [n](std::uint32_t digit) { return digit < n ? digit : digit - n; };
  const std::uint32_t high = wrap(row + (n + 1) / 2);
  const std::uint32_t low = wrap(n - row + (n - 1) / 2);
  const std::uint32_t base = high * n + low;
  const std::uint32_t first_drop = n - std::max(high, low);
  const std::uint32_t second_drop = n - std::min(high, low);
  run(0, first_drop, base);
  run(first_drop, second_drop, base - (high > low ? n * n : n));
  run(second_drop, n, base - n * n - n);
}

template <class Stores>
void build_odd(Stores stores, std::uint32_t n, std::uint32_t* cells) {
  for (std::uint32_t row = 0; row < n; ++row, cells += n) {
    for_each_odd_run(n, row, [=](std::uint32_t begin, std::uint32_t end, std::uint32_t base) {
      write_run<Shape::line>(stores, cells, begin, end,
                             [=](auto column) { return column * (n + 1) + (base + 1); });
    });
  }
}

// Counts up in reading order, but down on the diagonals of each 4x4 block.
template <class Stores>
void build_doubly_even(Stores stores, std::uint32_t n, std::uint32_t* cells) {
  for (std::uint32_t row = 0; row < n; ++row, cells += n) {
    write_run<Shape::line>(stores, cells, 0, n, [=](auto column) {
      // Bit 1 of x + 1 is set in the inner two of every four rows or columns.
      const auto on_diagonal = (((column + 1) ^ (row + 1)) >> 1 & 1) - 1;
      return ((column + row * n) ^ on_diagonal) + (on_diagonal & n * n) + 1;
    });
  }
}

// Conway's LUX. Each cell of an odd square becomes a 2x2 block, filled in the order of a letter.
template <class Stores>
void build_singly_even(Stores stores, std::uint32_t n, std::uint32_t* cells) {
  using Letter = std::uint32_t[2][2];
  static constexpr Letter l{{4, 1}, {2, 3}}, u{{1, 4}, {2, 3}}, x{{1, 4}, {3, 2}};
  const std::uint32_t half = n / 2;
  const std::uint32_t middle = half / 2;

  std::uint32_t* to = cells;
  for (std::uint32_t row = 0; row < n; ++row, to += n) {
    const Letter& letter = row / 2 <= middle ? l : row / 2 == middle + 1 ? u : x;
    const std::uint32_t slope = 2 * (half + 1);
    const std::uint32_t left = letter[row % 2][0];
    const std::uint32_t odd_extra = letter[row % 2][1] - left - slope;
    const auto run = [=](std::uint32_t begin, std::uint32_t end, std::uint32_t base) {
      write_run<Shape::line>(stores, to, 2 * begin, 2 * end, [=](auto column) {
        return column * slope + (-(column & 1) & odd_extra) + (4 * base + left);
      });
    };
    for_each_odd_run(half, row / 2, run);
  }

  // The middle U changes places with the L above it. The two differ only in their upper halves.
  for (const std::size_t row : {2 * middle, 2 * middle + 2}) {
    std::uint32_t* block = cells + row * n + 2 * middle;
    std::swap(block[0], block[1]);
  }
}

[[gnu::flatten]] inline void build(std::uint32_t order, std::uint32_t* cells) {
  lanes::with_stores_for(order, order, [=](auto stores) {
    if (order % 2 == 1) return build_odd(stores, order, cells);
    if (order % 4 == 0) return build_doubly_even(stores, order, cells);
    build_singly_even(stores, order, cells);
  });
}

}  // namespace LANES_PATH
}  // namespace magic_rows
