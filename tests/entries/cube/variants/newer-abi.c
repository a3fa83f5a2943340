/* Comes from the future. */
#include "honest.h"

uint32_t EntryAbiVersion(void) { return PB_ABI_VERSION + 1; }
