// The geometry of the empty grids of orders 3 to 5. A set of cells is a bit mask.
#pragma once

#include "lattice.hpp"

namespace bitmask {

inline constexpr uint32_t least_small_order = 3;
inline constexpr uint32_t most_small_order = 5;
inline constexpr uint32_t most_lines = 2 * most_small_order + 2;

// A rearrangement of the cells that takes lines to lines.
struct Symmetry {
  uint8_t image[most_cells];
  uint32_t moved;
};

struct Shape {
  Lattice lattice;
  Cells line_lanes[most_lines];  // 1 in each cell of the line
  uint32_t lines[most_lines];    // empty after the last
  uint32_t cell_count;
  Symmetry symmetries[32];
  uint32_t symmetry_count;
};

const Shape& shape_of(uint32_t order);

}  // namespace bitmask
