/* Each challenge's faulty.c is linked once for each of its faults. */
#ifndef FAULT_H
#define FAULT_H

#include <string.h>

extern const char* const fault;

static inline int has_fault(const char* name) { return strcmp(fault, name) == 0; }

#endif
