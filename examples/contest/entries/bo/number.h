#ifndef NUMBER_H
#define NUMBER_H

/* What a spiral has at this row and column. */
static long number_at(long rows, long cols, long row,
                      long col) {
  long ring = row < col ? row : col;
  long height, width, before;
  if (rows - 1 - row < ring) ring = rows - 1 - row;
  if (cols - 1 - col < ring) ring = cols - 1 - col;
  height = rows - 2 * ring;
  width = cols - 2 * ring;
  before = rows * cols - height * width;
  row -= ring;
  col -= ring;
  if (row == 0 || col == width - 1)
    return before + row + col + 1;
  return before + 2 * (height + width) - 3 - row - col;
}

#endif
