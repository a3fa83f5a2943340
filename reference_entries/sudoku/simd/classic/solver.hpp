// The 9x9 grid with 3x3 boxes. grid.hpp says how the kernel sees it.
#pragma once

#include <cstdint>

namespace classic {

// Means what SolveSudoku means.
int64_t solve(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep);

// One search, compiled for each instruction set. Only solve() knows which of them may run.
int64_t solve_portable(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep);
int64_t solve_avx2(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep);
int64_t solve_avx512(const uint8_t* givens, int64_t limit, uint8_t* solutions, int64_t keep);

// Whether a row, column or box has two equal givens. None may be above 9.
bool repeats_a_given(const uint8_t* givens);

}  // namespace classic
