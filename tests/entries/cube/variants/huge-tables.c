/* Has more static data than the tests allow. */
#include "honest.h"

volatile char tables[200 << 20];

int EntrySetup(void) { return tables[0]; }
