/* The magic-search challenge: count the ways to finish a magic square. */
#ifndef PUZZLEBENCH_MAGIC_SEARCH_H
#define PUZZLEBENCH_MAGIC_SEARCH_H

#include "entry.h"

/* `givens` has order*order cells, row by row, with 0 for an empty one. Returns the number of normal
 * magic squares that agree with it, stopping at `limit`. A limit of 0 means all, and the count
 * saturates at INT64_MAX. Rotations and mirror images count apart.
 *
 * Writes the first min(result, keep) of them to `squares`, all distinct, in any order.
 *
 * Returns PB_ILLEGAL if the order is below 1, or a given is repeated or is above order*order. */
PB_EXPORT int64_t FindMagicSquares(int32_t order, const uint32_t* givens, int64_t limit,
                                   uint32_t* squares, int64_t keep);

#endif
