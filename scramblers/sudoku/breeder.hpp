#pragma once

// 9x9 puzzles, made fast enough for a run to have its own. Digging alone almost never gives a hard
// one, so those are bred from others.

#include "scramblers/sudoku/generator.hpp"

namespace pb::sudoku {

// From a random full grid. No given can be spared.
Puzzle minimal_puzzle(Random& random);

// The hardest `count` that about this many guesses can find. Each has one solution, and no two are
// one puzzle in disguise.
std::vector<Puzzle> bred(std::uint32_t count, std::uint64_t guesses, Random& random);

}  // namespace pb::sudoku
