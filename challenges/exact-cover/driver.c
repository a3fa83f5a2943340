#include <puzzlebench/driver.h>
#include <puzzlebench/exact_cover.h>

PB_DRIVER(SolveExactCover, call) {
  enum { limit, keep, primary, secondary, options, has_colours, starts, items, colours, solutions };
  const ExactCover problem = {sizeof problem,
                              (uint32_t)PbInteger(call, primary),
                              (uint32_t)PbInteger(call, secondary),
                              (uint32_t)PbInteger(call, options),
                              PbInput(call, starts),
                              PbInput(call, items),
                              PbInteger(call, has_colours) ? PbInput(call, colours) : NULL};
  return entry(&problem, PbInteger(call, limit), PbOutput(call, solutions), PbInteger(call, keep));
}
