#pragma once

// The ABI has no candidates, but its groups can strike them out. The puzzle gains a square for each
// glyph, with that glyph given. A square then shares a group with those of the glyphs that it
// lacks.

#include <cstdint>
#include <vector>

#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

// For each square, bit g - 1 is set if its pencil marks lack glyph g. Empty for a puzzle with none.
using Struck = std::vector<std::uint64_t>;

// A puzzle as an entry gets it. Any further squares follow the puzzle's own.
struct Posed {
  LayoutPtr layout;
  Cells givens;
};

// The givens are legal. If the marks say no more than they do, the puzzle stays as it is.
Posed posed(const LayoutPtr& layout, const Cells& givens, const Struck& struck);

}  // namespace pb::sudoku
