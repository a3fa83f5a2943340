#pragma once

// New puzzles, for any layout.

#include "scramblers/random.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

struct Puzzle {
  Cells givens;
  Cells solution;
};

// Nothing if the layout cannot be filled, or no way was found in about a second.
std::optional<Cells> random_solution(const Layout& layout, Random& random);

// Takes givens away, in a random order, while the referee can still prove within `steps` that the
// solution is unique, and until `most` are gone. If neither stops it, no given can be spared.
Puzzle dug(const Layout& layout, const Cells& solution, std::uint64_t steps, std::uint32_t most,
           Random& random);

// The same puzzle with new names for its glyphs, and with its rows and columns moved in any of the
// ways that keep the layout as it is.
Cells disguised(const Layout& layout, const Cells& cells, Random& random);

}  // namespace pb::sudoku
