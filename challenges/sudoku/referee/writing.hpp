#pragma once

// Puzzles and solutions as text, in the forms that the reader takes.

#include "challenges/sudoku/referee/style.hpp"

namespace pb::sudoku {

// In reading order, with blanks between glyphs only if some have several characters.
std::string line_text(const Style& style, std::span<const std::uint8_t> cells);

// A line for each row, with the boxes set apart.
std::vector<std::string> grid_text(const Style& style, std::span<const std::uint8_t> cells,
                                   bool with_rules);

// On one line, with a place for each glyph of each square.
std::string marks_text(const Style& style, std::span<const std::uint8_t> givens,
                       std::span<const std::uint64_t> struck);

// A layout file.
std::vector<std::string> layout_text(const Style& style, std::span<const std::uint8_t> cells);

}  // namespace pb::sudoku
