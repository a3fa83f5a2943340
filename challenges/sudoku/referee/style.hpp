#pragma once

#include "challenges/sudoku/referee/glyphs.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

// All of a puzzle but its givens. A reader has null for a part that it does not know yet.
struct Style {
  LayoutPtr layout;
  AlphabetPtr alphabet;
};

}  // namespace pb::sudoku
