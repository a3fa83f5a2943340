// Fills a grid of boxes that has next to no givens, where a search would be at its slowest.
#pragma once

#include <puzzlebench/sudoku.h>

#include <cstdint>

namespace general {

// One solution of any empty grid has the same row throughout, shifted by a box's width from each
// row to the next, and by one more square from band to band. If renaming its glyphs makes it agree
// with the givens, then the glyphs that are not given can change places in it.
//
// Returns whether that gave `limit` solutions, and if so has written those that are to be kept. The
// givens must be legal.
bool fill_from_pattern(const SudokuLayout& layout, const uint8_t* givens, int64_t limit,
                       uint8_t* solutions, int64_t keep);

}  // namespace general
