#include <puzzlebench/driver.h>
#include <puzzlebench/wonders.h>

PB_DRIVER(ScoreScience, call) {
  return entry((int32_t)PbInteger(call, 0), (int32_t)PbInteger(call, 1),
               (int32_t)PbInteger(call, 2), (int32_t)PbInteger(call, 3));
}
