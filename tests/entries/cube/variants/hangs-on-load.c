/* Never finishes loading. */
#include "honest.h"

__attribute__((constructor)) static void hang(void) {
  for (;;) burn_microseconds(1000);
}
