// Any layout.
#pragma once

#include <puzzlebench/sudoku.h>

#include <cstdint>

namespace general {

// Means what SolveSudoku means.
int64_t solve(const SudokuLayout& layout, const uint8_t* givens, int64_t limit, uint8_t* solutions,
              int64_t keep);

}  // namespace general
