#pragma once

#include "challenges/sudoku/referee/writing.hpp"
#include "record/picture.hpp"

namespace pb::sudoku {

// Thick borders go around the layout, and around its boxes or regions.
Scene scene_of(const Style& style);

// The givens are shaded, and so are groups that neither a line nor a border shows.
Frame frame_of(const Style& style, std::span<const std::uint8_t> givens,
               std::span<const std::uint8_t> cells, std::string caption);

}  // namespace pb::sudoku
