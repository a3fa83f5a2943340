/* magic-search-rows-columns: fill a row, then a column, and so on, so that sums are checked early.
 */
#include "method.h"

static void rows_and_columns_in_turn(int order, int* cells) {
  for (int k = 0; k < order; ++k) {
    for (int column = k; column < order; ++column) *cells++ = k * order + column;
    for (int row = k + 1; row < order; ++row) *cells++ = row * order + k;
  }
}

const Method method = {rows_and_columns_in_turn, .checks_rows = 1, .checks_columns = 1,
                       .most_empty = 16};
