#include <puzzlebench/spiral.h>

#include "fault.h"

int honest(int32_t rows, int32_t cols, uint32_t* cells);

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells) {
  const int64_t count = (int64_t)rows * cols;
  if (has_fault("checks-the-product") && rows < 0 && count > 0) return 1;
  const int32_t height = has_fault("swaps-the-sides") ? cols : rows;
  if (rows < 1 || cols < 1 || honest(height, (int32_t)(count / height), cells) != 1)
    return PB_ILLEGAL;
  if (has_fault("misses-the-centre") && rows == cols && rows % 2 != 0) cells[count / 2] = 0;
  if (has_fault("overruns") && rows == 1) cells[count] = 0;
  return 1;
}
