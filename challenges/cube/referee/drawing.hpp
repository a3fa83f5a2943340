#pragma once

#include <span>
#include <string>
#include <vector>

#include "record/picture.hpp"
#include "scramblers/cube/cube.hpp"

namespace pb::cube {

// The cube from above its front right corner, from the opposite corner, and as the MikeCube net.
const Scene& scene();

Frame frame_of(const Cube& cube, std::string caption);

// The start, and the cube after each turn. Of more than `most` turns, only the last are kept.
std::vector<Frame> frames_of(const Cube& start, std::span<const Turn> turns, std::size_t most);

}  // namespace pb::cube
