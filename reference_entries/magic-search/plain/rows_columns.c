/* magic-search-rows-columns: fill the diagonals, then a row, then a column, and so on, so that sums
 * are checked early. */
#include "method.h"

static int is_on_a_diagonal(int order, int row, int column) {
  return row == column || row + column == order - 1;
}

static void rows_and_columns_in_turn(int order, int* cells) {
  for (int k = 0; k < order; ++k) *cells++ = k * order + k;
  for (int k = 0; k < order; ++k) {
    if (2 * k != order - 1) *cells++ = k * order + order - 1 - k;
  }
  for (int k = 0; k < order; ++k) {
    for (int column = k; column < order; ++column) {
      if (!is_on_a_diagonal(order, k, column)) *cells++ = k * order + column;
    }
    for (int row = k + 1; row < order; ++row) {
      if (!is_on_a_diagonal(order, row, k)) *cells++ = row * order + k;
    }
  }
}

const Method method = {rows_and_columns_in_turn, .checks_rows = 1, .checks_columns = 1,
                       .checks_diagonals = 1, .most_empty = 16};
