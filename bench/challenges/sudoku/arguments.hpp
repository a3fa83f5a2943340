#pragma once

#include <cstdint>

namespace pb::sudoku {

// The givens follow, then the groups' offsets, then their squares.
struct Arguments {
  std::int64_t limit;
  std::int64_t keep;
  std::uint32_t glyphs;
  std::uint32_t squares;
  std::uint32_t groups;
  std::uint16_t box_rows;
  std::uint16_t box_cols;
};

}  // namespace pb::sudoku
