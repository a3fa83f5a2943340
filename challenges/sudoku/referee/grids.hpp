#pragma once

// Which layout some rows are, by their shape.

#include "challenges/sudoku/referee/rows.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

struct TypedGrid {
  LayoutPtr layout;
  std::size_t rows = 0;            // how many it took
  std::vector<std::string> cells;  // one for each square
  bool boxes_are_a_guess = false;  // nothing showed which way they lie
};

// A spreadsheet may have an empty row around each of its grids, which looks just like an empty row
// of a grid. Only their number and places tell. No row is a title.
std::vector<Row> without_spacers(std::span<const Row> rows);

// The puzzle that starts at the first row, in `layout` unless that is null. No row is a title.
// Throws UsageError.
TypedGrid take_grid(const TextFile& file, std::span<const Row> rows, const LayoutPtr& layout);

}  // namespace pb::sudoku
