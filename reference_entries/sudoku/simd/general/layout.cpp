#include "layout.hpp"

#include <algorithm>

namespace general {

bool Layout::equals(const SudokuLayout& other) const {
  return glyphs == other.glyphs && squares == other.squares && groups.size() == other.groups &&
         std::equal(groups.starts().begin(), groups.starts().end(), other.group_start) &&
         std::equal(groups.entries().begin(), groups.entries().end(), other.group_squares);
}

void Layout::copy(const SudokuLayout& other) {
  glyphs = 0;
  squares = other.squares;
  groups.reset(other.groups, other.group_start[other.groups]);
  for (uint32_t group = 0; group < other.groups; ++group) {
    groups.close(std::copy(other.group_squares + other.group_start[group],
                           other.group_squares + other.group_start[group + 1], groups.next()));
  }
  groups_of.invert(
      groups, squares, [](uint32_t square) { return square; },
      [](uint32_t group, uint32_t) { return group; });
  glyphs = other.glyphs;
}

}  // namespace general
