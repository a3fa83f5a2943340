/* wonders-closed-form: four candidates, whatever the counts.
 *
 * Greedy is wrong. Three jokers alone score 10 as a set, but each in turn gains most on one pile,
 * which ends at 9.
 *
 * Sort the piles, low <= middle <= high, and suppose that the best hand has s sets. It must raise
 * every pile to s. Squares are convex, so any jokers left gain most on the largest pile. That gives
 * a score f(s), and the answer is the greatest f(s) for s from `low` to the most sets that the
 * jokers can pay for.
 *
 * Between `low`, `middle` and `high`, the same piles need raising, so each final count is linear in
 * s, and f is a sum of squares of linear terms plus 7s. That is convex, so on each stretch it peaks
 * at an end: only `low`, `middle`, `high` and the most sets need trying. */
#include <puzzlebench/wonders.h>

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

static int64_t f(int64_t sets, int64_t middle, int64_t cards) {
  const int64_t second = most(middle, sets);
  const int64_t third = cards - sets - second;
  return sets * (sets + 7) + second * second + third * third;
}

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  if ((gears | tablets | compasses | jokers) < 0) return PB_ILLEGAL;
  const int64_t low = least(gears, least(tablets, compasses));
  const int64_t high = most(gears, most(tablets, compasses));
  const int64_t cards = (int64_t)gears + tablets + compasses + jokers;
  const int64_t middle = cards - jokers - low - high;

  /* The jokers may have to raise one pile, two or all three. */
  const int64_t most_sets = least(low + jokers, least((cards - high) >> 1, (uint32_t)cards / 3));
  return most(most(f(low, middle, cards), f(least(middle, most_sets), middle, cards)),
              most(f(least(high, most_sets), middle, cards), f(most_sets, middle, cards)));
}
