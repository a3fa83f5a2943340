// What follows from the givens without a guess.
//
// Each rule is a sweep over masks that treats all glyphs at once. Nothing here is ever undone or
// explained, so it is far cheaper than the search, and it finishes an easy puzzle alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "buffer.hpp"
#include "layout.hpp"
#include "segments.hpp"

namespace general {

class Board {
 public:
  // Returns false if the givens are illegal.
  bool reset(const Layout& layout, const uint8_t* givens);

  // These return false if they find that there is no solution.
  bool take_singles();
  bool take_locked_candidates(const Segments& segments);

  // Moves out of open() the squares that share no group with another open one.
  void set_aside_loose(std::vector<uint32_t>& loose);

  std::span<const uint32_t> open() const { return {open_.data(), open_count_}; }
  const uint8_t* grid() const { return grid_.data(); }
  // A square that is filled has none.
  Glyphs candidates(uint32_t square) const { return candidates_[square]; }
  Glyphs used(uint32_t group) const { return used_[group]; }

 private:
  Glyphs fresh_candidates(uint32_t square) const;
  void place(uint32_t square, Glyphs glyph);
  uint32_t sweep_squares();
  uint32_t sweep_groups();
  bool sweep_splits(const Segments& segments);

  const Layout* layout_ = nullptr;
  Buffer<uint8_t> grid_;
  Buffer<Glyphs> candidates_;  // by square. In mid-sweep, some may be ruled out already by used_.
  Buffer<Glyphs> used_;        // by group
  Buffer<Glyphs> possible_;    // by part
  Buffer<Glyphs> certain_;     // by part
  Buffer<Glyphs> struck_;      // by part
  Buffer<uint32_t> open_;
  uint32_t open_count_ = 0;
  uint32_t sweeps_left_ = 0;
  bool failed_ = false;
};

}  // namespace general
