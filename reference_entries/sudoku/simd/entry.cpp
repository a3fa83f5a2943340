// sudoku-simd: the exported solver. The 9x9 grid has a kernel of its own.
#include <puzzlebench/sudoku.h>

#include "classic/solver.hpp"
#include "general/solver.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout, const uint8_t* givens, int64_t limit,
                              uint8_t* solutions, int64_t keep) {
  if (layout->box_rows == 3 && layout->box_cols == 3) {
    return classic::solve(givens, limit, solutions, keep);
  }
  return general::solve(*layout, givens, limit, solutions, keep);
}
