/* Each cell on its own, by a formula. */
#include <puzzlebench/spiral.h>

#include "number.h"

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols,
                         uint32_t* cells) {
  long row, col;
  if (rows < 1 || cols < 1) return PB_ILLEGAL;
  for (row = 0; row < rows; ++row) {
    for (col = 0; col < cols; ++col)
      *cells++ = (uint32_t)number_at(rows, cols, row, col);
  }
  return 1;
}
