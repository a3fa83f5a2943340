/* The magic challenge: build a magic square of any order. */
#ifndef PUZZLEBENCH_MAGIC_H
#define PUZZLEBENCH_MAGIC_H

#include "entry.h"

/* Writes any normal magic square, row by row: the numbers 1 to order*order, with one sum for every
 * row, every column and both diagonals. There are fewer than 2^32 cells.
 *
 * Returns 1, or PB_ILLEGAL if the order is below 1 or is 2. */
PB_EXPORT int BuildMagicSquare(int32_t order, uint32_t* cells);

#endif
