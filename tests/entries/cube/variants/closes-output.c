/* Correct, but closes its standard streams. */
#include <unistd.h>

#include "honest.h"

int EntrySetup(void) { return close(0) | close(1) | close(2); }
