// The symmetries that move no given. They sort the squares into families of equal size, since no
// square is its own image, so the search need only find one of each family.
#pragma once

#include "shape.hpp"
#include "tally.hpp"

namespace bitmask {

// A set of `Shape::symmetries`, as a bit mask.
using Group = uint32_t;
inline constexpr Group identity_only = 1;

Group group_moving_only(const Shape& shape, uint32_t open);

// In the one square of a family that is searched for, each of the `raised` cells has a larger
// number than its `floor` cell.
struct Floors {
  uint32_t raised;
  uint8_t floor[most_cells];
};

// `settled` gives the cells of each level. A floor is never on a later level than its cells.
Floors break_symmetry(const Shape& shape, Group group, const uint32_t* settled);

// Counts the family of this square, and keeps as many of its members as are still wanted.
void record_family(const Shape& shape, Group group, const Cells& square, Tally& tally);

}  // namespace bitmask
