#pragma once

// Cubes written out sticker by sticker.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scramblers/cube/pieces.hpp"

namespace pb::cube {

// A way of laying 54 stickers out in rows.
struct StickerOrder {
  const char* name;
  std::vector<std::size_t> row_lengths;
  std::vector<int> order;  // the sticker that each symbol is, in reading order; empty if one line
};

// The MikeCube net, the cross net, and a face to a row.
std::span<const StickerOrder> multi_line_layouts();

// The symbols on a line, without blanks and borders. Nothing if it has anything else, such as a
// prime.
std::optional<std::u32string> sticker_symbols(std::u32string_view line);

struct Reading {
  Cube cube = solved;
  std::optional<std::string> defect;  // in the user's own colours
  bool centres_differ = true;         // if not, `cube` means nothing
  std::optional<std::size_t> stray;   // a symbol that is no centre's colour; likewise
  std::string hold;                   // as Puzzle has it
};

// Faces are taken from the centres. With no `order`, digits are read as a MikeCube and letters as a
// facelet string, unless only the other way gives a solvable cube.
Reading read_stickers(std::u32string_view symbols, std::span<const int> order);

}  // namespace pb::cube
