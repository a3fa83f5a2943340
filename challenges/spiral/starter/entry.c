/* Walks the spiral in straight runs. Each run is one cell shorter than the last that lay the same
 * way, so the walk needs no test for walls. */
#include <puzzlebench/spiral.h>

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells) {
  if (rows < 1 || cols < 1) return PB_ILLEGAL;

  const int64_t step[4] = {1, cols, -1, -cols}; /* right, down, left, up */
  int32_t run[2] = {cols, rows - 1};            /* across, and up or down */
  int64_t at = -1;
  uint32_t number = 0;
  for (int heading = 0; run[heading % 2] > 0; heading = (heading + 1) % 4) {
    for (int32_t i = 0; i < run[heading % 2]; ++i) {
      at += step[heading];
      cells[at] = ++number;
    }
    --run[heading % 2];
  }
  return 1;
}
