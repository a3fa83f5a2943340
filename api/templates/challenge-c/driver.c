#include <puzzlebench/driver.h>

#include "task.h"

/* The numbers count the arguments in the order in which the referee adds them. */
PB_DRIVER(WindowMaxima, call) {
  entry((int32_t)PbInteger(call, 0), (int32_t)PbInteger(call, 1), PbInput(call, 2),
        PbOutput(call, 3));
  return 0; /* or the function's result, which is compared too */
}
