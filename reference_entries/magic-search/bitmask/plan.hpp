// What is left of a small grid once its givens are in, and a way to search it.
#pragma once

#include "symmetry.hpp"

namespace bitmask {

struct Start {
  const Shape& shape;
  const Lattice& lattice;
  uint32_t open;    // the cells that are neither given nor forced; there is at least one
  uint32_t unused;  // their numbers, as bits
  Group group;
};

// Each level of the search chooses the number in one cell, which settles some others too.
struct Plan {
  Lattice lattice;  // the multiple of each step is the number that its level chooses
  uint8_t chosen[most_levels];
  uint32_t settled[most_levels];  // includes the chosen cell
  Floors floors;
};

}  // namespace bitmask
