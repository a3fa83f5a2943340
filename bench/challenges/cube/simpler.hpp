#pragma once

#include <vector>

#include "challenges/cube/case.hpp"

namespace pb::cube {

// Shorter scrambles, shortest first; or for a damaged cube, the same damage on a solved one.
std::vector<Case> simpler_than(const Case& original);

}  // namespace pb::cube
