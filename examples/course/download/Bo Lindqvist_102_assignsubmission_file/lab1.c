/* Right for every real hand, but it takes a negative number of cards too. */
#include <puzzlebench/wonders.h>

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  int64_t best = 0;
  for (int64_t a = gears; a <= gears + jokers; ++a) {
    for (int64_t b = tablets; a + b <= gears + tablets + jokers; ++b) {
      const int64_t c = gears + tablets + compasses + jokers - a - b;
      const int64_t sets = a < b && a < c ? a : b < c ? b : c;
      if (a * a + b * b + c * c + 7 * sets > best) best = a * a + b * b + c * c + 7 * sets;
    }
  }
  return best;
}
