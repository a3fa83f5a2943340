#pragma once

// Solvable cubes.

#include <vector>

#include "scramblers/cube/pieces.hpp"
#include "scramblers/random.hpp"

namespace pb::cube {

// Uniform over all 43,252,003,274,489,856,000 solvable states.
Pieces uniform_pieces(Random& random);

// `length` quarter turns, none of which can be cancelled against the turns about the same axis
// before it.
std::vector<Turn> random_scramble(Random& random, std::size_t length);

// Every piece at home and every edge flipped: as far from solved as a cube gets in face turns.
Cube superflip();

}  // namespace pb::cube
