/* The exact-cover challenge: choose options so that every primary item is covered exactly once. */
#ifndef PUZZLEBENCH_EXACT_COVER_H
#define PUZZLEBENCH_EXACT_COVER_H

#include "entry.h"

/* Option i holds items[option_start[i]] up to, but not including, items[option_start[i + 1]]. */
typedef struct ExactCover {
  uint32_t size;
  uint32_t primary_items;   /* items 0..primary_items-1: covered exactly once */
  uint32_t secondary_items; /* the items after them: once at most, or always in one colour */
  uint32_t options;
  const uint32_t* option_start; /* options+1 offsets into items */
  const uint32_t* items;
  const uint32_t* colours; /* null, or parallel to items; 0 = none */
} ExactCover;

/* Returns the number of solutions, stopping at `limit`. A limit of 0 means all, and the count
 * saturates at INT64_MAX. Writes the first min(result, keep) of them, all distinct, in any order.
 *
 * A solution takes primary_items+1 words of `solutions`: how many options, then their 0-based
 * numbers in any order. The rest is ignored.
 *
 * Equal options count apart. An option with no primary item, even an empty one, is never chosen.
 * With no primary items there is one solution, the empty one.
 *
 * Returns PB_ILLEGAL if any option has an item out of range, an item twice, or a coloured primary
 * item. */
PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep);

#endif
