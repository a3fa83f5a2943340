#pragma once

#include <vector>

#include "challenges/cube/referee/puzzle.hpp"

namespace pb::cube {

// Shorter scrambles, shortest first; or for a damaged cube, the same damage on a solved one.
std::vector<Puzzle> simpler_than(const Puzzle& original);

}  // namespace pb::cube
