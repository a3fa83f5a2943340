/* Correct, but would never finish unloading. */
#include "honest.h"

__attribute__((destructor)) static void hang(void) {
  for (;;) burn_microseconds(1000);
}
