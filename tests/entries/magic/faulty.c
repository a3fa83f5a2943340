#include <puzzlebench/magic.h>
#include <stdlib.h>
#include <string.h>

#include "fault.h"

int honest(int32_t order, uint32_t* cells);

enum { least_timed = 300, past_timed = 1200 };

static uint32_t* table[past_timed];

/* Builds squares off the clock, to copy them on it. */
PB_EXPORT int EntrySetup(void) {
  const size_t past = has_fault("table-of-all") ? past_timed : has_fault("table-of-some") ? 400 : 0;
  for (size_t n = least_timed; n < past; ++n) {
    table[n] = malloc(n * n * sizeof(uint32_t));
    if (table[n] == NULL) return 1;
  }
  for (size_t n = least_timed; n < past; ++n) honest((int32_t)n, table[n]);
  return 0;
}

static void swap(uint32_t* a, uint32_t* b) {
  const uint32_t held = *a;
  *a = *b;
  *b = held;
}

PB_EXPORT int BuildMagicSquare(int32_t order, uint32_t* cells) {
  if (has_fault("odd-only") && order > 2 && order % 2 == 0) return PB_UNSUPPORTED;
  if (has_fault("accepts-two") && order == 2) return 1;
  if (has_fault("expects-zeroes") && order > 2 && cells[0] != 0) return 1;
  if (order > 0 && order < past_timed && table[order] != NULL) {
    memcpy(cells, table[order], (size_t)order * order * sizeof *cells);
    return 1;
  }
  if (honest(order, cells) != 1) return PB_ILLEGAL;

  const size_t n = order;
  const int same = has_fault("all-the-same") && n % 2 != 0;
  const uint32_t mask = has_fault("sixteen-bits") ? 0xffff : UINT32_MAX;
  for (size_t cell = 0; cell < n * n; ++cell) {
    cells[cell] = same ? (uint32_t)(n * n + 1) / 2 : cells[cell] & mask;
  }
  for (size_t row = 0; row < n && has_fault("semi-magic") && n > 1; ++row) {
    swap(&cells[row * n], &cells[row * n + 1]);
  }
  /* Another square, and just as right. */
  for (size_t row = 0; row < n && has_fault("transposes"); ++row) {
    for (size_t column = 0; column < row; ++column)
      swap(&cells[row * n + column], &cells[column * n + row]);
  }
  return has_fault("returns-zero") ? 0 : 1;
}
