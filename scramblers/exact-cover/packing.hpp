#pragma once

// Filling a region with pieces. The cells of the region come first among the items.

#include "scramblers/exact-cover/instance.hpp"

namespace pb::exact_cover {

// Each of the twelve pentominoes once. The rectangle has 60 cells.
Instance pentomino_rectangle(int rows, int columns);

// The seven Soma pieces, in a cube of side 3.
Instance soma_cube();

// Some pentominoes and tetrominoes, each once, in a region that they are known to fill.
Instance planted_packing(Random& random, int pentomino_count, int tetromino_count);

// A rectangle in which some squares are holes. It has at most 16 columns.
struct Board {
  int rows = 0;
  int columns = 0;
  std::vector<bool> holes = std::vector<bool>(static_cast<std::size_t>(rows) * columns);

  // Makes more holes, in squares of this chessboard colour, 0 or 1.
  void punch(Random& random, int count, int colour);
};

Instance dominoes(const Board& board);

// Counted square by square, with no search.
std::int64_t domino_tilings(const Board& board);

}  // namespace pb::exact_cover
