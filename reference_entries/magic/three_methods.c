/* magic-three-methods: the classic construction for each kind of order. */
#include <puzzlebench/magic.h>
#include <stdlib.h>
#include <string.h>

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

/* Odd orders: start at the top centre and go up and to the right, wrapping at the edges. If that
 * cell is taken, go down instead. */
static void siamese(size_t order, uint32_t* cells) {
  memset(cells, 0, order * order * sizeof *cells);
  size_t row = 0;
  size_t column = order / 2;
  for (size_t number = 1; number <= order * order; ++number) {
    cells[row * order + column] = (uint32_t)number;
    const size_t up = (row + order - 1) % order;
    const size_t right = (column + 1) % order;
    if (cells[up * order + right] == 0) {
      row = up;
      column = right;
    } else {
      ++row;
    }
  }
}

/* Multiples of 4: count up in reading order, but count down on the diagonals of each 4x4 block. */
static void diagonal_pattern(size_t order, uint32_t* cells) {
  for (size_t row = 0; row < order; ++row) {
    for (size_t column = 0; column < order; ++column) {
      const size_t cell = row * order + column;
      const int on_diagonal = row % 4 == column % 4 || row % 4 + column % 4 == 3;
      cells[cell] = (uint32_t)(on_diagonal ? order * order - cell : cell + 1);
    }
  }
}

/* Conway's LUX: the order in which each 2x2 block is filled is shaped like one of those letters.
 * There are rows of L down to the middle, one row of U, then rows of X; and the middle U changes
 * places with the L above it. */
static const uint32_t* letter_at(size_t half, size_t row, size_t column) {
  static const uint32_t l[] = {4, 1, 2, 3};
  static const uint32_t u[] = {1, 4, 2, 3};
  static const uint32_t x[] = {1, 4, 3, 2};
  const size_t middle = half / 2;
  if (row < middle) return l;
  if (row == middle) return column == middle ? u : l;
  if (row == middle + 1) return column == middle ? l : u;
  return x;
}

/* The other even orders: a Siamese square of half the order says which block is filled when. */
static int lux(size_t order, uint32_t* cells) {
  const size_t half = order / 2;
  uint32_t* turns = malloc(half * half * sizeof *turns);
  if (turns == NULL) return PB_UNSUPPORTED;
  siamese(half, turns);
  for (size_t row = 0; row < order; ++row) {
    for (size_t column = 0; column < order; ++column) {
      const uint32_t turn = turns[row / 2 * half + column / 2];
      const uint32_t* letter = letter_at(half, row / 2, column / 2);
      cells[row * order + column] = 4 * (turn - 1) + letter[row % 2 * 2 + column % 2];
    }
  }
  free(turns);
  return 1;
}

PB_EXPORT int BuildMagicSquare(int32_t order, uint32_t* cells) {
  if (order < 1 || order == 2) return PB_ILLEGAL;
  if (order % 4 == 2) return lux(order, cells);
  if (order % 4 == 0) {
    diagonal_pattern(order, cells);
  } else {
    siamese(order, cells);
  }
  return 1;
}
