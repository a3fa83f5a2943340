#pragma once

// Puzzles that list each square's candidates, in one of two ways:
//
//   as a word for each square     5 3 124 | 26 7 2468 | ...
//   with a place for each glyph   ....5......3......12.4.....

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "challenges/sudoku/referee/rows.hpp"

namespace pb::sudoku {

// Whether these lines have a grid with a word of marks for each square, with blanks between them.
bool has_words_of_marks(std::span<const Line> lines, const Style& known);

// Whether a line of such a file should be cut into words, and not into characters.
bool is_row_of_marks(const Line& line);

// Whether a grid's cells are marks, and not numbers of several digits.
bool are_marks(std::span<const std::string> cells, std::uint32_t glyphs, const AlphabetPtr& known);

// Bit g - 1 is set for each glyph g in the cell. Nothing unless it is glyphs alone, each once.
std::optional<std::uint64_t> marks_in(const std::string& cell, const Alphabet& alphabet);

struct PlacedMarks {
  Style style;
  std::size_t rows = 0;              // how many it took
  std::vector<std::uint64_t> marks;  // for each square
};

// The puzzle that starts at the first row, if it has a place for each glyph of each square. It is a
// 9x9 unless `known` has a layout. Throws UsageError for a mark that is out of its place.
std::optional<PlacedMarks> take_placed_marks(const TextFile& file, std::span<const Row> rows,
                                             const Style& known);

}  // namespace pb::sudoku
