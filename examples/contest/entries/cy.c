/* One walk, whose legs get shorter at each turn. */
#include <puzzlebench/spiral.h>

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols,
                         uint32_t* cells) {
  long step[4], leg[2], at = -1, i;
  int turn;
  uint32_t n = 0;
  if (rows < 1 || cols < 1) return PB_ILLEGAL;
  step[0] = 1, step[1] = cols;
  step[2] = -1, step[3] = -step[1];
  leg[0] = cols, leg[1] = rows - 1;
  for (turn = 0; leg[turn & 1] > 0; ++turn) {
    for (i = leg[turn & 1]--; i > 0; --i)
      cells[at += step[turn & 3]] = ++n;
  }
  return 1;
}
