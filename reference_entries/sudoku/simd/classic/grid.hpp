// The state of a 9x9 search: each square's candidates, as 9 bits, in nine vectors.
//
// A square's place in its box picks the vector, and the box picks the lane:
//
//      the grid, by vector             the lanes of one vector
//
//      0 1 2 | 0 1 2 | 0 1 2           stack    0   1   2
//      3 4 5 | 3 4 5 | 3 4 5           band 0   0   1   2  (3)
//      6 7 8 | 6 7 8 | 6 7 8           band 1   4   5   6  (7)
//      ------+-------+------           band 2   8   9  10 (11)
//      0 1 2 | 0 1 2 | 0 1 2                  (12  13  14  15)
//      . . .
//
// So all that concerns one box is plain logic between vectors, done for the nine boxes at once. The
// rest of a row is a rotation of the stacks, and the rest of a column a rotation of the bands. The
// whole grid stays in registers, and no step has to find out which squares have changed.
//
// The lanes in brackets make each rotation one shuffle. They hold no candidates, and no rotation
// moves them into a box.
//
// `Boxes` is the vector type, from boxes_portable.hpp or boxes_x86.hpp. Loops over the vectors are
// unrolled by pragma: -O2 would keep them, and an array that a variable indexes lives in memory.
// A function that does not depend on `Boxes` is static, so that no two kernels share its code.
#pragma once

#include <cstdint>

namespace classic {

constexpr int all_digits = 0x1FF;

template <class Boxes>
struct Grid {
  Boxes at[9];
};

// all_digits in each lane that holds a box.
constexpr uint16_t box_lanes[16] = {0x1FF, 0x1FF, 0x1FF, 0, 0x1FF, 0x1FF, 0x1FF, 0,
                                    0x1FF, 0x1FF, 0x1FF, 0, 0,     0,     0,     0};

// Whether any box has a digit's bit set.
template <class Boxes>
bool any(Boxes digits) {
  return digits.meets(Boxes::load(box_lanes));
}

// All ones for each empty set of digits.
template <class Boxes>
Boxes is_empty(Boxes digits) {
  return equal(digits, Boxes::all(0));
}

// Each set of digits without its lowest.
template <class Boxes>
Boxes but_lowest(Boxes digits) {
  return digits & (digits - Boxes::all(1));
}

// For each box, the least of its nine values.
template <class Boxes>
Boxes least_of(const Grid<Boxes>& grid) {
  const Boxes* const at = grid.at;
  const auto of_three = [at](int i) { return min(min(at[i], at[i + 1]), at[i + 2]); };
  return min(min(of_three(0), of_three(3)), of_three(6));
}

template <class Boxes>
Boxes sum_of(const Grid<Boxes>& grid) {
  const Boxes* const at = grid.at;
  return (at[0] + at[1] + at[2]) + (at[3] + at[4] + at[5]) + (at[6] + at[7] + at[8]);
}

enum class Line { row, column };

// The vector of square `k` of triad `i`. A triad is the three squares that a line shares with a
// box.
template <Line line>
static constexpr int place(int i, int k) {
  return line == Line::row ? 3 * i + k : 3 * k + i;
}

// The digits that are anywhere in triad `i`.
template <Line line, class Boxes>
Boxes in_triad(const Grid<Boxes>& grid, int i) {
  return grid.at[place<line>(i, 0)] | grid.at[place<line>(i, 1)] | grid.at[place<line>(i, 2)];
}

// For each box, the value in the box that is `steps` (1 or 2) further along the line, wrapping
// round.
template <Line line, int steps, class Boxes>
Boxes along(Boxes boxes) {
  constexpr int order = steps == 1 ? 0b11'00'10'01 : 0b11'01'00'10;
  if constexpr (line == Line::row) {
    return boxes.template permute_stacks<order>();
  } else {
    return boxes.template permute_bands<order>();
  }
}

// The digits that the line's other two boxes have.
template <Line line, class Boxes>
Boxes in_rest_of(Boxes digits) {
  return along<line, 1>(digits) | along<line, 2>(digits);
}

}  // namespace classic
