// The depth-first search, for grids of any order.
#pragma once

#include "grid.hpp"
#include "tally.hpp"

namespace bitmask {

// The givens must be legal.
void search_depth_first(const Grid& grid, Tally& tally);

}  // namespace bitmask
