#pragma once

// A packing puzzle's board, with the pieces of a solution's options on it.

#include "record/picture.hpp"
#include "scramblers/exact-cover/polyomino.hpp"

namespace pb::exact_cover {

using Options = std::span<const std::uint32_t>;

// With a line around each piece.
std::string packed_text(const Packing& packing, Options solution);

// Each piece's name and squares.
std::string packed_json(const Packing& packing, Options solution);

Picture board_picture(const Packing& packing);
std::vector<Frame> packed_frames(const Packing& packing, Options solution);

}  // namespace pb::exact_cover
