// The cube that is being turned, as the piece in each slot.
//
// The plan needs to know where each piece is (Pieces), but the bench asks for the stickers after
// every few turns, and those follow directly from what lies in each slot.
#pragma once

#include "pieces.hpp"

namespace chain {

// A byte has the piece in its low half and its twist in the high. Each kind fills one 128-bit lane.
struct alignas(32) Slots {
  std::array<std::uint8_t, 16> edges;
  std::array<std::uint8_t, 16> corners;

  static constexpr std::uint8_t twist = 16;

  static constexpr Slots solved() {
    return {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {0, 1, 2, 3, 4, 5, 6, 7}};
  }

  bool is_solved() const {
    static constexpr Slots home = solved();
    return std::memcmp(edges.data(), home.edges.data(), edge_count) == 0 &&
           std::memcmp(corners.data(), home.corners.data(), corner_count) == 0;
  }
};

// A Motion as it acts on Slots: where each slot's piece comes from, and the twist that it gains.
struct alignas(64) SlotMotion {
  Slots sources{};
  Slots twists{};

  constexpr SlotMotion() = default;

  constexpr explicit SlotMotion(const Motion& motion) {
    for (std::uint8_t slot = 0; slot < edge_count; ++slot) {
      const Location to = motion.edges[2 * slot];
      sources.edges[to / 2] = slot;
      twists.edges[to / 2] = static_cast<std::uint8_t>(to % 2 * Slots::twist);
    }
    for (std::uint8_t slot = 0; slot < corner_count; ++slot) {
      const Location to = motion.corners[3 * slot];
      sources.corners[to / 3] = slot;
      twists.corners[to / 3] = static_cast<std::uint8_t>(to % 3 * Slots::twist);
    }
  }
};

// The colour on one side of a piece that is not twisted.
constexpr char edge_colour(int piece, int side) {
  return static_cast<char>(edge_stickers[2 * piece + side % 2] / 9);
}

constexpr char corner_colour(int piece, int side) {
  return static_cast<char>(corner_stickers[3 * piece + side % 3] / 9);
}

// What any processor can do. Shuffle has the same two functions.
class Portable {
 public:
  static void move(const SlotMotion& motion, Slots& slots) {
    const Slots before = slots;
#pragma GCC unroll 12
    for (int i = 0; i < edge_count; ++i)
      slots.edges[i] = before.edges[motion.sources.edges[i]] ^ motion.twists.edges[i];
#pragma GCC unroll 8
    for (int i = 0; i < corner_count; ++i) {
      const auto sum = static_cast<std::uint8_t>(before.corners[motion.sources.corners[i]] +
                                                 motion.twists.corners[i]);
      slots.corners[i] = std::min(sum, static_cast<std::uint8_t>(sum - 3 * Slots::twist));
    }
  }

  static void paint(const Slots& slots, char* stickers) {
#pragma GCC unroll 24
    for (int at = 0; at < location_count; ++at) {
      stickers[edge_stickers[at]] = edge_colours[slots.edges[at / 2]][at % 2];
      stickers[corner_stickers[at]] = corner_colours[slots.corners[at / 3]][at % 3];
    }
    for (char face = 0; face < 6; ++face) stickers[9 * face + 4] = face;
  }

 private:
  // By a slot's byte: the colours on its sides.
  using Colours = std::array<std::array<char, 4>, std::size_t{3} * Slots::twist>;

  static constexpr auto colours_of = [](int sides, auto colour) {
    Colours table{};
    for (int piece = 0; piece < location_count / sides; ++piece)
      for (int twist = 0; twist < sides; ++twist)
        for (int side = 0; side < sides; ++side)
          table[piece + twist * Slots::twist][side] = colour(piece, side + sides - twist);
    return table;
  };
  static constexpr Colours edge_colours = colours_of(2, edge_colour);
  static constexpr Colours corner_colours = colours_of(3, corner_colour);
};

}  // namespace chain
