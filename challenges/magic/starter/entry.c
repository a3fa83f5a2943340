/* Works out each cell from its row and column, by the
 * classic method for the kind of order. The three methods
 * count from 0. */
#include <puzzlebench/magic.h>

/* The Siamese method. A cell's two digits in base n come
 * from two orthogonal Latin squares. */
static uint32_t odd_cell(uint32_t n, uint32_t row,
                         uint32_t col) {
  const uint32_t high = (row + col + n / 2 + 1) % n;
  const uint32_t low = (row + 2 * col + 1) % n;
  return n * high + low;
}

/* Counts forwards, but backwards on the diagonals of each
 * 4x4 block. */
static uint32_t doubly_even_cell(uint32_t n, uint32_t row,
                                 uint32_t col) {
  const uint32_t forwards = row * n + col;
  const int on_diagonal =
      row % 4 == col % 4 || row % 4 + col % 4 == 3;
  return on_diagonal ? n * n - 1 - forwards : forwards;
}

/* Conway's LUX method. Each cell of an odd square becomes a
 * 2x2 block, numbered in the shape of a letter: rows of L
 * down to the middle, one row of U, then X. The middle L
 * swaps with the U below. */
static uint32_t singly_even_cell(uint32_t n, uint32_t row,
                                 uint32_t col) {
  enum { L, U, X };
  static const uint32_t shape[3][2][2] = {
      {{3, 0}, {1, 2}}, /* L */
      {{0, 3}, {1, 2}}, /* U */
      {{0, 3}, {2, 1}}  /* X */
  };
  const uint32_t r = row / 2, c = col / 2, middle = n / 4;
  int letter = r <= middle ? L : r == middle + 1 ? U : X;
  if (c == middle && r == middle) letter = U;
  if (c == middle && r == middle + 1) letter = L;
  return 4 * odd_cell(n / 2, r, c) +
         shape[letter][row % 2][col % 2];
}

static uint32_t cell(uint32_t n, uint32_t row,
                     uint32_t col) {
  if (n % 2 == 1) return odd_cell(n, row, col);
  if (n % 4 == 0) return doubly_even_cell(n, row, col);
  return singly_even_cell(n, row, col);
}

PB_EXPORT int BuildMagicSquare(int32_t order,
                               uint32_t* cells) {
  const uint32_t n = (uint32_t)order;
  uint32_t row, col;
  if (order < 1 || order == 2) return PB_ILLEGAL;

  for (row = 0; row < n; ++row) {
    for (col = 0; col < n; ++col) {
      cells[row * n + col] = cell(n, row, col) + 1;
    }
  }
  return 1;
}
