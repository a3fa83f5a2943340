/* Reports that it is not ready. */
#include "honest.h"

int EntrySetup(void) { return 7; }
