/* Tries each split of the jokers into three runs. */
#include <puzzlebench/wonders.h>

#include "points.h"

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  if (lesser(lesser(gears, tablets), lesser(compasses, jokers)) < 0) return PB_ILLEGAL;
  int64_t most = 0;
  for (int64_t high = 0; high <= jokers; ++high) {
    for (int64_t low = 0; low <= high; ++low)
      most = -lesser(-most, -points(gears + low, tablets + high - low, compasses + jokers - high));
  }
  return most;
}
