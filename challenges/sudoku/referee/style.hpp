#pragma once

#include "challenges/sudoku/referee/glyphs.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

// All of a puzzle but its givens. A reader has null for a part that it does not know yet.
struct Style {
  LayoutPtr layout;
  AlphabetPtr alphabet;
  bool is_listed = false;  // it was typed on one line among others, and is answered so
  std::string_view difficulty;
};

}  // namespace pb::sudoku
