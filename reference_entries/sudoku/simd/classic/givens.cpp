// The rule that tells an illegal puzzle from one without a solution.
#include "solver.hpp"

namespace classic {

bool repeats_a_given(const uint8_t* givens) {
  unsigned columns[9] = {}, boxes[9] = {}, repeated = 0;
  for (int row = 0; row < 9; ++row) {
    unsigned in_row = 0;
    for (int column = 0; column < 9; ++column) {
      const unsigned digit = 1U << givens[9 * row + column] >> 1;
      unsigned& in_box = boxes[row / 3 * 3 + column / 3];
      repeated |= digit & (in_row | columns[column] | in_box);
      in_row |= digit;
      columns[column] |= digit;
      in_box |= digit;
    }
  }
  return repeated != 0;
}

}  // namespace classic
