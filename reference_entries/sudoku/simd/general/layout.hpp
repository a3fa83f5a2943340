// A copy of the caller's layout, with the groups of each square.
#pragma once

#include <puzzlebench/sudoku.h>

#include <bit>
#include <cstdint>

#include "buffer.hpp"

namespace general {

// A set, with bit 0 for glyph 1.
using Glyphs = uint64_t;

constexpr uint32_t max_glyphs = 64;

constexpr Glyphs first_glyphs(uint32_t count) { return ~Glyphs{0} >> (max_glyphs - count); }

constexpr uint8_t lowest_glyph(Glyphs set) {
  return static_cast<uint8_t>(std::countr_zero(set) + 1);
}

constexpr bool has_several(uint64_t set) { return (set & (set - 1)) != 0; }

struct Layout {
  uint32_t glyphs = 0;  // 0 until the rest is complete
  uint32_t squares = 0;
  Lists groups;
  Lists groups_of;

  bool equals(const SudokuLayout& other) const;
  void copy(const SudokuLayout& other);

  Glyphs all_glyphs() const { return first_glyphs(glyphs); }
  // A full group has to hold every glyph.
  bool is_full(uint32_t group) const { return groups[group].size() == glyphs; }
};

}  // namespace general
