// The method for orders above 5, and for 1 and 2: a race between a local and a complete search.
#pragma once

#include "grid.hpp"
#include "tally.hpp"

namespace bitmask {

// The givens must be legal.
void search_large(const Grid& grid, Tally& tally);

}  // namespace bitmask
