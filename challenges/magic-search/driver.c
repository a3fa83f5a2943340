#include <puzzlebench/driver.h>
#include <puzzlebench/magic_search.h>

PB_DRIVER(FindMagicSquares, call) {
  enum { limit, keep, order, givens, squares };
  return entry((int32_t)PbInteger(call, order), PbInput(call, givens), PbInteger(call, limit),
               PbOutput(call, squares), PbInteger(call, keep));
}
