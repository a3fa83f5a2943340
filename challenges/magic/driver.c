#include <puzzlebench/driver.h>
#include <puzzlebench/magic.h>

PB_DRIVER(BuildMagicSquare, call) { return entry((int32_t)PbInteger(call, 0), PbOutput(call, 1)); }
