#pragma once

// Puzzles for people, graded by the reasoning that they need.

#include "scramblers/sudoku/generator.hpp"

namespace pb::sudoku {

enum class Difficulty : std::uint8_t {
  easy,    // singles solve it, and nearly half of its squares are given
  medium,  // singles solve it, but would not with any given less
  hard,    // it also needs locked candidates or pairs
  expert,  // those are not enough
};

// Which of medium, hard and expert legal givens are, by the reasoning alone.
Difficulty reasoning_for(const Layout& layout, const Cells& givens);

// It has one solution. Nothing if none was found, as a small layout has no hard puzzle.
std::optional<Puzzle> puzzle_of(const Layout& layout, Difficulty difficulty, std::uint64_t steps,
                                Random& random);

}  // namespace pb::sudoku
