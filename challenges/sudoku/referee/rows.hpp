#pragma once

// From lines of text to rows of cells, before anything is known of the layout.

#include <algorithm>
#include <span>

#include "challenges/sudoku/referee/style.hpp"
#include "support/text_file.hpp"

namespace pb::sudoku {

struct Row {
  Line line;
  std::vector<std::string> cells;
  char delimiter = 0;         // what stands between cells, if one of them can be left empty
  std::size_t box_width = 0;  // the cells before the first bar or gap, if there is one
  bool is_title = false;
  std::string aside;  // what stood beside a whole puzzle: its rating, its name or its solution

  [[nodiscard]] bool is_empty() const { return std::ranges::all_of(cells, &std::string::empty); }
};

// The file's lines without their comments but with their last tabs, and cut at each " / ".
std::vector<Line> content_of(const TextFile& file);

// Borders are left out.
std::vector<Row> rows_of(const TextFile& file, std::span<const Line> lines, const Style& known);

}  // namespace pb::sudoku
