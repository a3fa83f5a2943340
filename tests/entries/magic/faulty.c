#include <puzzlebench/magic.h>

#include "fault.h"

int honest(int32_t order, uint32_t* cells);

static void swap(uint32_t* a, uint32_t* b) {
  const uint32_t held = *a;
  *a = *b;
  *b = held;
}

PB_EXPORT int BuildMagicSquare(int32_t order, uint32_t* cells) {
  if (has_fault("odd-only") && order > 2 && order % 2 == 0) return PB_UNSUPPORTED;
  if (has_fault("accepts-two") && order == 2) return 1;
  if (has_fault("expects-zeroes") && order > 2 && cells[0] != 0) return 1;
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
