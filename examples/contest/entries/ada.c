/* Ring by ring, with a loop for each side. */
#include <puzzlebench/spiral.h>

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols,
                         uint32_t* cells) {
  long top = 0, left = 0, i;
  long bottom = rows - 1L, right = cols - 1L;
  uint32_t n = 0;
  if (rows < 1 || cols < 1) return PB_ILLEGAL;
  for (; top <= bottom && left <= right; ++top, ++left) {
    for (i = left; i <= right; ++i)
      cells[top * cols + i] = ++n;
    for (i = top + 1; i <= bottom; ++i)
      cells[i * cols + right] = ++n;
    if (top == bottom || left == right) break;
    for (i = --right; i >= left; --i)
      cells[bottom * cols + i] = ++n;
    for (i = --bottom; i > top; --i)
      cells[i * cols + left] = ++n;
  }
  return 1;
}
