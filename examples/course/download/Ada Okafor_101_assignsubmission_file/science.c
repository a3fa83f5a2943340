/* The score is convex between two numbers of sets. So the jokers first make up some number of
 * sets, and all that are left go to the largest pile. */
#include <puzzlebench/wonders.h>

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  if ((gears | tablets | compasses | jokers) < 0) return PB_ILLEGAL;
  int64_t piles[3] = {gears, tablets, compasses};
  int64_t best = 0;
  for (int64_t left = jokers; left >= 0; --left) {
    int least = 0;
    int64_t largest = 0;
    int64_t squares = 0;
    for (int i = 0; i < 3; ++i) {
      if (piles[i] < piles[least]) least = i;
      if (piles[i] > largest) largest = piles[i];
      squares += piles[i] * piles[i];
    }
    const int64_t score = squares + left * (2 * largest + left) + 7 * piles[least];
    if (score > best) best = score;
    ++piles[least];
  }
  return best;
}
