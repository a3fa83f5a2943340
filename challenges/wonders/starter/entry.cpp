// Tries every way to share the jokers among the three symbols.
#include <puzzlebench/wonders.h>

#include <algorithm>

namespace {

// The work grows as the square of the jokers.
constexpr int32_t max_jokers = 1000;

constexpr int64_t score(int64_t a, int64_t b, int64_t c) {
  return a * a + b * b + c * c + 7 * std::min({a, b, c});
}

}  // namespace

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  if (std::min({gears, tablets, compasses, jokers}) < 0) return PB_ILLEGAL;
  if (jokers > max_jokers) return PB_UNSUPPORTED;

  int64_t best = 0;
  for (int32_t g = 0; g <= jokers; ++g) {
    for (int32_t t = 0; g + t <= jokers; ++t) {
      best = std::max(best, score(gears + g, tablets + t, compasses + jokers - g - t));
    }
  }
  return best;
}
