#include "pattern.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "layout.hpp"

namespace general {
namespace {

uint32_t pattern_at(const SudokuLayout& layout, uint32_t square) {
  const uint32_t row = square / layout.glyphs, col = square % layout.glyphs;
  return (row % layout.box_rows * layout.box_cols + row / layout.box_rows + col) % layout.glyphs;
}

}  // namespace

bool fill_from_pattern(const SudokuLayout& layout, const uint8_t* givens, int64_t limit,
                       uint8_t* solutions, int64_t keep) {
  if (layout.box_rows == 0 || limit == 0) return false;
  std::array<uint8_t, max_glyphs> given_for{};  // by the pattern's glyph
  Glyphs spare = first_glyphs(layout.glyphs);
  for (uint32_t square = 0; square < layout.squares; ++square) {
    if (givens[square] == 0) continue;
    uint8_t& name = given_for[pattern_at(layout, square)];
    if (name == givens[square]) continue;
    const Glyphs glyph = Glyphs{1} << (givens[square] - 1);
    if (name != 0 || (spare & glyph) == 0) return false;
    name = givens[square];
    spare ^= glyph;
  }
  if (limit > std::popcount(spare)) return false;

  // Each solution deals the spare glyphs out from a later one, and goes round.
  Glyphs start = spare;
  for (int64_t number = 0; number < std::min(limit, keep); ++number, start &= start - 1) {
    auto names = given_for;
    Glyphs left = start;
    for (uint32_t i = 0; i < layout.glyphs; ++i) {
      if (names[i] != 0) continue;
      if (left == 0) left = spare;
      names[i] = lowest_glyph(left);
      left &= left - 1;
    }
    for (uint32_t square = 0; square < layout.squares; ++square) {
      *solutions++ = names[pattern_at(layout, square)];
    }
  }
  return true;
}

}  // namespace general
