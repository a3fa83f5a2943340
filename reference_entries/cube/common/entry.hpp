// The RubiksCube of an entry that plans its whole solve at once, and the one function that such an
// entry has to write.
#pragma once

#include "moves.hpp"

struct RubiksCube {
  cubies::Cube now;
  cubies::Plan plan;
  int played;
};

namespace cubies {

// The turns that solve a legal cube.
Plan solve(const Cube& cube);

}  // namespace cubies
