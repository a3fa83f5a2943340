// A puzzle, and the lines that must add up.
#pragma once

#include <cstdint>

namespace bitmask {

struct Grid {
  uint32_t order;
  const uint32_t* givens;

  constexpr uint32_t cells() const { return order * order; }
  constexpr int64_t magic_sum() const { return order * (int64_t{cells()} + 1) / 2; }

  // The rows come first, then the columns, then the falling and the rising diagonal.
  constexpr uint32_t lines() const { return 2 * order + 2; }
  constexpr bool is_diagonal(uint32_t line) const { return line >= 2 * order; }

  constexpr uint32_t cell_of(uint32_t line, uint32_t place) const {
    if (line < order) return line * order + place;
    if (line < 2 * order) return place * order + line - order;
    return place * order + (line == 2 * order ? place : order - 1 - place);
  }

  template <typename Visit>
  constexpr void for_lines_through(uint32_t cell, Visit visit) const {
    const uint32_t row = cell / order;
    const uint32_t column = cell % order;
    visit(row);
    visit(order + column);
    if (row == column) visit(2 * order);
    if (row + column == order - 1) visit(2 * order + 1);
  }
};

}  // namespace bitmask
