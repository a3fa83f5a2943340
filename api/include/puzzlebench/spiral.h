/* The spiral challenge: number a grid in a spiral. */
#ifndef PUZZLEBENCH_SPIRAL_H
#define PUZZLEBENCH_SPIRAL_H

#include "entry.h"

/* Writes 1 to rows*cols, clockwise and inwards from the top left. The cells are stored row by row,
 * and there are fewer than 2^32 of them.
 *
 * Returns 1, or PB_ILLEGAL if a side is below 1. */
PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells);

#endif
