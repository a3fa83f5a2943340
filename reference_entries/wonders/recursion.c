/* wonders-recursion: try each joker as each symbol. */
#include <puzzlebench/wonders.h>

/* Each one more takes three times as long. */
#define MOST_JOKERS 17

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

static int64_t best(int64_t a, int64_t b, int64_t c, int32_t jokers) {
  if (jokers == 0) return a * a + b * b + c * c + 7 * least(a, least(b, c));
  return most(best(a + 1, b, c, jokers - 1),
              most(best(a, b + 1, c, jokers - 1), best(a, b, c + 1, jokers - 1)));
}

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  if (gears < 0 || tablets < 0 || compasses < 0 || jokers < 0) return PB_ILLEGAL;
  if (jokers > MOST_JOKERS) return PB_UNSUPPORTED;
  return best(gears, tablets, compasses, jokers);
}
