#include <puzzlebench/driver.h>
#include <puzzlebench/spiral.h>

PB_DRIVER(FillSpiral, call) {
  return entry((int32_t)PbInteger(call, 0), (int32_t)PbInteger(call, 1), PbOutput(call, 2));
}
