/* spiral-walk: go straight on, and turn right at a wall or at a cell that has its number. */
#include <puzzlebench/spiral.h>
#include <string.h>

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

PB_EXPORT int FillSpiral(int32_t rows, int32_t cols, uint32_t* cells) {
  if (rows < 1 || cols < 1) return PB_ILLEGAL;
  const int64_t count = (int64_t)rows * cols;
  memset(cells, 0, count * sizeof *cells);

  int64_t row = 0;
  int64_t col = 0;
  int down = 0;
  int right = 1;
  for (int64_t number = 1; number <= count; ++number) {
    cells[row * cols + col] = (uint32_t)number;
    const int64_t next_row = row + down;
    const int64_t next_col = col + right;
    if (next_row < 0 || next_row == rows || next_col < 0 || next_col == cols ||
        cells[next_row * cols + next_col] != 0) {
      const int was_down = down;
      down = right;
      right = -was_down;
    }
    row += down;
    col += right;
  }
  return 1;
}
