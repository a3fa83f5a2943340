#include <puzzlebench/magic_search.h>

#include "fault.h"

int64_t honest(int32_t order, const uint32_t* givens, int64_t limit, uint32_t* squares,
               int64_t keep);

PB_EXPORT int64_t FindMagicSquares(int32_t order, const uint32_t* givens, int64_t limit,
                                   uint32_t* squares, int64_t keep) {
  if (has_fault("refuses-order-two") && order == 2) return PB_ILLEGAL;
  const int64_t count = honest(order, givens, limit, squares, keep);
  if (has_fault("accepts-repeats") && count == PB_ILLEGAL && order > 0) return 0;
  if (has_fault("counts-without-mirrors") && count == 8) return 1;
  /* It is still magic, but no longer has the givens. */
  for (int cell = 0; has_fault("keeps-a-mirror") && count > 0 && keep > 0 && cell < order * order;
       ++cell) {
    squares[cell] = order * order + 1 - squares[cell];
  }
  return count;
}
