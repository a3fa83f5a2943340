/* magic-search-spiral: fill the cells in a spiral, each side of which ends a row or a column. */
#include "method.h"

static void spiral_inwards(int order, int* cells) {
  for (int low = 0, high = order - 1; low <= high; ++low, --high) {
    for (int column = low; column <= high; ++column) *cells++ = low * order + column;
    for (int row = low + 1; row <= high; ++row) *cells++ = row * order + high;
    for (int column = high - 1; column >= low; --column) *cells++ = high * order + column;
    for (int row = high - 1; row > low; --row) *cells++ = row * order + low;
  }
}

const Method method = {spiral_inwards, .checks_rows = 1, .checks_columns = 1, .most_empty = 16};
