/* Never finishes setting up. */
#include "honest.h"

int EntrySetup(void) {
  for (;;) burn_microseconds(1000);
}
