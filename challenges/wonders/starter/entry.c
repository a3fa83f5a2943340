/* Tries every way to share the jokers among the three
 * symbols. */
#include <puzzlebench/wonders.h>

/* The work grows as the square of the jokers. */
enum { MAX_JOKERS = 1000 };

static int64_t score(int64_t a, int64_t b, int64_t c) {
  int64_t sets = a < b ? a : b;
  if (c < sets) sets = c;
  return a * a + b * b + c * c + 7 * sets;
}

PB_EXPORT int64_t ScoreScience(int32_t gears,
                               int32_t tablets,
                               int32_t compasses,
                               int32_t jokers) {
  int64_t best = 0;
  int32_t g, t;
  if (gears < 0 || tablets < 0 || compasses < 0 ||
      jokers < 0) {
    return PB_ILLEGAL;
  }
  if (jokers > MAX_JOKERS) return PB_UNSUPPORTED;

  for (g = 0; g <= jokers; ++g) {
    for (t = 0; g + t <= jokers; ++t) {
      const int32_t c = jokers - g - t;
      const int64_t points =
          score(gears + g, tablets + t, compasses + c);
      if (points > best) best = points;
    }
  }
  return best;
}
