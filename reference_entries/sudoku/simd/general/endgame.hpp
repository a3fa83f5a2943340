// Lists the ways to fill the last few squares, by plain backtracking on one word for each glyph.
//
// It learns nothing, but a step costs a few nanoseconds. That pays where most steps lead to a
// solution.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "buffer.hpp"
#include "layout.hpp"
#include "tally.hpp"

namespace general {

class Endgame {
 public:
  static constexpr uint32_t max_squares = 64;

  struct Position {
    std::span<const uint8_t> grid;       // with all but these squares and the loose ones filled
    std::span<const uint32_t> squares;   // from 1 to max_squares
    std::span<const Glyphs> candidates;  // parallel to squares
  };

  // Adds its solutions until the tally is done. Returns the number of dead ends.
  uint64_t play(const Layout& layout, const Position& position, Tally& tally);

 private:
  // A set, with a bit for each of the position's squares.
  using Squares = uint64_t;

  // A glyph, and where it may go. Filled squares are not always taken out.
  struct Homes {
    Squares squares;
    uint8_t glyph;
  };

  // Each level of the search has its own, and only for the glyphs that have a place left.
  using State = std::span<Homes>;

  void find_groups(const Layout& layout);
  State first_state();
  void search(State state, Squares open);
  bool take_naked_singles(State state, Squares singles);
  bool take_hidden_singles(State state, Squares& open);
  void branch(State state, Squares open, int square);
  void place(Homes& homes, int square);

  Position position_{};
  Tally* tally_ = nullptr;
  uint64_t dead_ends_ = 0;

  Buffer<Squares> members_;  // by the layout's group
  std::vector<Squares> groups_;
  std::array<Squares, max_squares> peers_{};
  Buffer<Homes> states_;  // end to end
  std::array<uint8_t, max_squares> chosen_{};
};

}  // namespace general
