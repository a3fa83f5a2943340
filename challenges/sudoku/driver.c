#include <puzzlebench/driver.h>
#include <puzzlebench/sudoku.h>

PB_DRIVER(SolveSudoku, call) {
  enum { limit, keep, sizes, givens, starts, members, solutions };
  const uint32_t* size = PbInput(call, sizes);
  const SudokuLayout layout = {.size = sizeof layout,
                               .glyphs = size[0],
                               .squares = size[1],
                               .groups = size[2],
                               .group_start = PbInput(call, starts),
                               .group_squares = PbInput(call, members),
                               .box_rows = size[3],
                               .box_cols = size[4]};
  return entry(&layout, PbInput(call, givens), PbInteger(call, limit), PbOutput(call, solutions),
               PbInteger(call, keep));
}
