// Turns what is left of a puzzle into a formula, and reads its solutions back.
//
// A variable says that a part holds a glyph. There are three kinds of rule:
//
//   for a square              it holds one of its candidates
//   for a segment and glyph   one of its parts holds the glyph, or else the segment does not
//   for a split and glyph     one of its parts holds the glyph, or else a short group goes without
//
// The squares' variables fix all the others, so the formula has as many solutions as the puzzle.
// The squares' rules lead. A blind guess about a segment or a short group can leave more glyphs
// than squares for them, and clauses are slow to refute that.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "board.hpp"
#include "buffer.hpp"
#include "formula.hpp"
#include "layout.hpp"
#include "segments.hpp"
#include "trail.hpp"

namespace general {

class Encoding {
 public:
  const Formula& encode(const Layout& layout, const Segments& segments, const Board& board);

  // The glyphs that the trail leaves for one of the board's open squares.
  Glyphs candidates(uint32_t square, const Trail& trail) const;

  // Whether every way to fill the squares from their candidates agrees with the trail's guesses.
  bool squares_tell_all(const Trail& trail) const;

 private:
  void make_room(const Layout& layout, const Segments& segments, const Board& board);
  Glyphs gather(std::span<const uint32_t> parts);
  Literal add_variable() { return literal_of(formula_.variables++); }
  void add_rule(int glyph);
  void add_segment(uint32_t part, std::span<const uint32_t> inner);
  void add_split(std::span<const uint32_t> parts, Glyphs needed, bool is_full);

  Formula formula_;
  Buffer<Glyphs> possible_;  // by part
  Buffer<uint32_t> first_;   // by part: where its literals start, one for each possible glyph
  Buffer<Literal> literals_;
  uint32_t literal_count_ = 0;
  uint32_t square_variables_ = 0;  // they come first
  bool has_short_group_ = false;

  // By glyph: the literals of a rule in the making.
  Buffer<std::array<Literal, max_glyphs>> drafts_;
  std::array<uint32_t, max_glyphs> draft_size_{};
};

}  // namespace general
