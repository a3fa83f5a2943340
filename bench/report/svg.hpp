#pragma once

#include <span>
#include <string>
#include <string_view>

#include "record/picture.hpp"

namespace pb {

// What every file from `to_svg` contains.
constexpr std::string_view svg_mark =
    "Inter, Helvetica, Arial, sans-serif\">\n<rect width=\"100%\"";

// The last frame of each picture, one under another. Each must have a frame.
std::string to_svg(std::span<const Picture> pictures);

}  // namespace pb
