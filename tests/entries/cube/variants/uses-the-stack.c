/* Correct, with 200 MiB on the stack and 40 MiB on the heap. */
#include <stdlib.h>

#include "honest.h"

void* volatile heap;

int EntrySetup(void) {
  volatile char frame[200 << 20];
  frame[0] = 0;
  heap = malloc(40 << 20);
  return heap == NULL ? 1 : frame[0];
}
