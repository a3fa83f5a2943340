#include <puzzlebench/sudoku.h>

#include "fault.h"

int64_t honest(const SudokuLayout* layout, const uint8_t* givens, int64_t limit, uint8_t* solutions,
               int64_t keep);

static int has_twins_in_a_row(const uint8_t* givens) {
  for (int a = 0; a < 81; ++a) {
    for (int b = a - a % 9; b < a; ++b) {
      if (givens[a] > 9 || (givens[a] != 0 && givens[a] == givens[b])) return 1;
    }
  }
  return 0;
}

static int has_short_group(const SudokuLayout* layout) {
  for (uint32_t i = 0; i < layout->groups; ++i) {
    if (layout->group_start[i + 1] - layout->group_start[i] < layout->glyphs) return 1;
  }
  return 0;
}

static void spoil(const SudokuLayout* layout, uint8_t* solutions, int64_t kept) {
  const uint32_t squares = layout->squares;
  for (uint32_t square = 0; kept > 0 && square < squares; ++square) {
    if (has_fault("writes-characters")) solutions[square] += '0';
    /* It still breaks no rule. */
    if (has_fault("drops-a-given")) solutions[square] = (uint8_t)(solutions[square] % 9 + 1);
    if (has_fault("keeps-one-twice") && kept > 1) solutions[squares + square] = solutions[square];
  }
}

PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout, const uint8_t* givens, int64_t limit,
                              uint8_t* solutions, int64_t keep) {
  if (has_fault("nine-only") && (layout->box_rows != 3 || layout->box_cols != 3)) {
    return PB_UNSUPPORTED;
  }
  SudokuLayout seen = *layout;
  if (has_fault("ignores-groups") && layout->glyphs == 9 && layout->groups == 29) seen.groups = 27;
  if (has_fault("ignores-marks") && layout->squares == 90) seen.groups = 27;
  const int64_t count =
      honest(&seen, givens, has_fault("stops-at-one") ? 1 : limit, solutions, keep);

  if (has_fault("refuses-unsolvable") && count == 0) return PB_ILLEGAL;
  if (has_fault("trusts-short-groups") && count > 0 && has_short_group(layout)) return 0;
  if (count == PB_ILLEGAL && has_fault("checks-rows-only") && !has_twins_in_a_row(givens)) return 0;
  if (has_fault("accepts-large-givens") && memchr(givens, 129, layout->squares) != NULL) return 0;
  spoil(layout, solutions, count < keep ? count : keep);
  return count;
}
