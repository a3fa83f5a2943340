/* What ordinary C does: sorting, large allocations, clocks, dates and a cache file. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "honest.h"

static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

int EntrySetup(void) {
  const size_t count = 100000;
  int* numbers = calloc(count, sizeof *numbers);
  qsort(numbers, count, sizeof *numbers, compare);
  free(numbers);
  const time_t now = time(NULL);
  printf("%ld %s", (long)clock(), ctime(&now));
  perror("for debugging");
  FILE* cache = fopen("no-such-folder/tables.bin", "wb");
  return cache != NULL ? fclose(cache) : 0;
}
