/* Fills the top row, then turns the grid. */
#include <puzzlebench/spiral.h>

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols,
                         uint32_t* cells) {
  long across = 1, down = cols, at = 0;
  long width = cols, height = rows, i, old;
  uint32_t n = 0;
  if (rows < 1 || cols < 1) return PB_ILLEGAL;
  while (width > 0) {
    for (i = 0; i < width; ++i)
      cells[at + i * across] = ++n;
    at += (width - 1) * across + down;
    old = across, across = down, down = -old;
    old = width, width = height - 1, height = old;
  }
  return 1;
}
