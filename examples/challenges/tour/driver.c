#include <puzzlebench/driver.h>

#include "tour.h"

PB_DRIVER(tour, call) {
  entry((int)PbInteger(call, 0), PbInput(call, 1), PbOutput(call, 2));
  return 0;
}
