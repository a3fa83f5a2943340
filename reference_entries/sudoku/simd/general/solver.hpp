// The solver for any layout.
//
// Sweeps over candidate masks take what follows from the givens (board.hpp). What is left becomes a
// formula (encoding.hpp) with variables for the overlaps of groups as well as for the squares
// (segments.hpp), and a search that learns from its conflicts solves that (search.hpp).
#pragma once

#include <puzzlebench/sudoku.h>

#include <cstdint>

namespace general {

// Means what SolveSudoku means, and returns PB_UNSUPPORTED if memory runs out. It keeps its buffers
// and the latest layouts' tables between calls, so it is for one thread only.
int64_t solve(const SudokuLayout& layout, const uint8_t* givens, int64_t limit, uint8_t* solutions,
              int64_t keep);

}  // namespace general
