#pragma once

#include <span>
#include <string>

#include "record/picture.hpp"

namespace pb {

// The last frame of each picture, one under another. Each must have a frame.
std::string to_svg(std::span<const Picture> pictures);

}  // namespace pb
