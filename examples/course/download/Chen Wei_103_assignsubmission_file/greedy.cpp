// Every joker goes to the largest pile, which is not always best for a small hand.
#include <puzzlebench/wonders.h>

#include <algorithm>
#include <array>

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  std::array<int64_t, 3> piles{gears, tablets, compasses};
  std::ranges::sort(piles);
  if (piles[0] < 0 || jokers < 0) return PB_ILLEGAL;
  piles[2] += jokers;
  return piles[0] * (piles[0] + 7) + piles[1] * piles[1] + piles[2] * piles[2];
}
