#pragma once

// A user's own layout:
//
//   glyphs: 1-4
//   squares:
//   1 . . .
//   . . 2 .
//   . . . .
//   . 3 . .
//   groups: rows columns boxes
//   group: r1c1 r2c2 r3c3 r4c4
//   end

#include "challenges/sudoku/referee/glyphs.hpp"
#include "challenges/sudoku/referee/grids.hpp"

namespace pb::sudoku {

constexpr std::size_t most_places = 1 << 16;

struct TypedLayout {
  struct Givens {
    Line line;
    std::vector<std::string> cells;
  };

  LayoutPtr layout;
  AlphabetPtr alphabet;
  std::vector<Givens> puzzles;  // one for each `squares:`
  std::size_t lines = 0;        // how many it took
};

// Whether the line starts with a key of a layout.
bool starts_layout(const Line& line);

// Whether the line is `end`, after which a layout no longer holds.
bool ends_layout(const Line& line);

// The layout that starts at the first line. Throws UsageError.
TypedLayout take_layout(const TextFile& file, std::span<const Line> lines);

}  // namespace pb::sudoku
