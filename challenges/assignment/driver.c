#include <puzzlebench/assignment.h>
#include <puzzlebench/driver.h>

PB_DRIVER(AssignJobs, call) {
  return entry((int32_t)PbInteger(call, 0), PbInput(call, 1), PbOutput(call, 2));
}
