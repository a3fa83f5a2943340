#pragma once

// Turns as cubers count and write them.

#include <vector>

#include "scramblers/cube/cube.hpp"

namespace pb::cube {

// "R2" for R R or R' R', "R'" for R R R, and nothing for R R'.
std::vector<std::string> face_turns(std::span<const Turn> turns);

}  // namespace pb::cube
