#include <puzzlebench/wonders.h>

#include "fault.h"

int64_t honest(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers);

PB_EXPORT int64_t ScoreScience(int32_t gears, int32_t tablets, int32_t compasses, int32_t jokers) {
  if (has_fault("ignores-negative-jokers") && jokers < 0) jokers = 0;
  for (; has_fault("greedy") && (gears | tablets | compasses) >= 0 && jokers > 0; --jokers) {
    const int64_t best = honest(gears, tablets, compasses, 1);
    ++*(honest(gears + 1, tablets, compasses, 0) == best   ? &gears
        : honest(gears, tablets + 1, compasses, 0) == best ? &tablets
                                                           : &compasses);
  }
  const int64_t score = honest(gears, tablets, compasses, jokers);
  return has_fault("thirty-two-bits") && score > 0 ? score & INT32_MAX : score;
}
