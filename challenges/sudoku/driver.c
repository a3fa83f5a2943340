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
  const uint8_t* puzzle = PbInput(call, givens);
  uint8_t* answer = PbOutput(call, solutions);
  const uint32_t listed = size[5];
  if (listed == 0)
    return entry(&layout, puzzle, PbInteger(call, limit), answer, PbInteger(call, keep));

  /* Many puzzles of a list. Each one's answer is its count, and then room for one solution. */
  for (uint32_t i = 0; i < listed; ++i, puzzle += layout.squares) {
    const int64_t count = entry(&layout, puzzle, PbInteger(call, limit), answer + sizeof count,
                                PbInteger(call, keep));
    memcpy(answer, &count, sizeof count);
    answer += sizeof count + layout.squares;
  }
  return 0;
}
