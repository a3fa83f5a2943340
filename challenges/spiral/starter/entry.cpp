// Walks the spiral in straight runs. Each run is one cell shorter than the last that lay the same
// way, so the walk needs no test for walls.
#include <puzzlebench/spiral.h>

#include <array>
#include <utility>

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells) {
  if (rows < 1 || cols < 1) return PB_ILLEGAL;

  const std::array<int64_t, 4> step = {1, cols, -1, -cols};  // right, down, left, up
  int32_t run = cols, next_run = rows - 1;
  int64_t at = -1;
  uint32_t number = 0;
  for (int heading = 0; run > 0; heading = (heading + 1) % 4) {
    for (int32_t i = 0; i < run; ++i) {
      at += step[heading];
      cells[at] = ++number;
    }
    run = std::exchange(next_run, run - 1);
  }
  return 1;
}
