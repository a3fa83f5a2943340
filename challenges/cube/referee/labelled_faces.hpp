#pragma once

// A cube whose faces have their names beside or above them, in any order.

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "challenges/cube/referee/sticker_text.hpp"
#include "support/text_file.hpp"

namespace pb::cube {

struct LabelledCube {
  std::size_t lines = 0;  // how many it takes
  Reading reading;        // it has no stray symbol
  std::optional<std::string> note;
};

// The one at the front of `lines`, if they start so. Throws UsageError if it has a slip in it.
std::optional<LabelledCube> labelled_cube(const TextFile& file, std::span<const Line* const> lines);

}  // namespace pb::cube
