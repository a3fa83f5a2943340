#pragma once

// A puzzle as its matrix: a row for each option and a column for each item.

#include "challenges/exact-cover/referee/puzzle.hpp"
#include "record/picture.hpp"

namespace pb::exact_cover {

// Neither has a frame if the matrix is too large.
Picture picture_of(const Puzzle& puzzle);
std::vector<Frame> frames_of(const Puzzle& puzzle, std::span<const std::uint32_t> solution);

}  // namespace pb::exact_cover
