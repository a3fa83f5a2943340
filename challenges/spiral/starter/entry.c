/* Walks the spiral in straight runs. Each run is one cell
 * shorter than the last that lay the same way, so the walk
 * needs no test for walls. */
#include <puzzlebench/spiral.h>

enum { RIGHT, DOWN, LEFT, UP };
enum { HORIZONTAL, VERTICAL };

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols,
                         uint32_t* cells) {
  int64_t step[4], at = -1;
  int32_t run[2], i;
  uint32_t number = 0;
  int heading = RIGHT;
  if (rows < 1 || cols < 1) return PB_ILLEGAL;

  step[RIGHT] = 1;
  step[DOWN] = cols;
  step[LEFT] = -1;
  step[UP] = -cols;
  run[HORIZONTAL] = cols;
  run[VERTICAL] = rows - 1;
  while (run[heading % 2] > 0) {
    for (i = 0; i < run[heading % 2]; ++i) {
      at += step[heading];
      cells[at] = ++number;
    }
    --run[heading % 2];
    heading = (heading + 1) % 4;
  }
  return 1;
}
