/* The sudoku challenge: give every square a glyph, so that no group holds a glyph twice. */
#ifndef PUZZLEBENCH_SUDOKU_H
#define PUZZLEBENCH_SUDOKU_H

#include "entry.h"

/* Group i holds group_squares[group_start[i]] up to, but not including,
 * group_squares[group_start[i + 1]]. A group may be short, or even empty, and a square may be in
 * any number of groups, or in none. The groups, and the squares of each, come in any order. */
typedef struct SudokuLayout {
  uint32_t size;
  uint32_t glyphs; /* 1 to 64 */
  uint32_t squares;
  uint32_t groups;             /* always filled: at most `glyphs` distinct squares in each */
  const uint32_t* group_start; /* groups+1 offsets into group_squares */
  const uint32_t* group_squares;
  /* The height and width of a box. Nonzero only if the groups are just the rows, columns and boxes
   * of a row-major grid: 3, 3 is classic Sudoku. */
  uint32_t box_rows, box_cols;
} SudokuLayout;

/* Returns the number of solutions, stopping at `limit`. A limit of 0 means all, and the count
 * saturates at INT64_MAX. Writes the first min(result, keep) of them, all distinct, in any order.
 *
 * `givens` and each solution have one byte for each square: 0 is empty, else 1..glyphs.
 *
 * Returns PB_ILLEGAL for a given above `glyphs`, or two equal givens in a group. Legal givens that
 * lead nowhere give 0. */
PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout, const uint8_t* givens, int64_t limit,
                              uint8_t* solutions, int64_t keep);

#endif
