// The order in which the depth-first search fills the empty cells.
#pragma once

#include <array>
#include <vector>

#include "grid.hpp"

namespace bitmask {

struct Stop {
  uint32_t cell;
  uint32_t line_count;
  std::array<uint32_t, 4> lines;
  std::array<uint32_t, 4> later;  // how many cells of each line come later in the route
};

// Finishes the line with the fewest empty cells, again and again. A cell that is left alone in any
// line comes next, since its number is forced.
std::vector<Stop> plan_route(const Grid& grid);

}  // namespace bitmask
