/* The wonders challenge: the best science score in the game 7 Wonders. */
#ifndef PUZZLEBENCH_WONDERS_H
#define PUZZLEBENCH_WONDERS_H

#include "entry.h"

/* Each of the three symbols scores the square of its count, and each full set of them 7 more. A
 * joker stands for any one symbol. Each count is at most 1,000,000.
 *
 * Returns the best score, or PB_ILLEGAL if a count is negative. */
PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers);

#endif
