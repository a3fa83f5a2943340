// Which piece is in each slot, without its twist or flip. That is all that phase 2 needs, and it
// is less than half the work of a whole cube.
#pragma once

#include "tables.hpp"

namespace two_phase {

class Pieces {
 public:
  constexpr Pieces() = default;

  constexpr explicit Pieces(const Cube& cube) {
    for (int slot = 0; slot < 8; ++slot) slots_[slot] = static_cast<Piece>(cube.corner(slot));
    for (int slot = 0; slot < 12; ++slot)
      slots_[8 + slot] = static_cast<Piece>(8 + cube.edge(slot));
  }

  [[nodiscard]] Pieces then(const Pieces& next) const {
    Pieces both;
#pragma GCC unroll 20
    for (int slot = 0; slot < 20; ++slot) both.slots_[slot] = slots_[next.slots_[slot]];
    return both;
  }

  // For a cube in H. It is what Phase2::position_of gives.
  [[nodiscard]] Position position() const { return {order<0, 8>(), order<8, 8>(), order<16, 4>()}; }

 private:
  using Piece = std::uint32_t;

  // Each piece has four bits that count the lower pieces still to come.
  template <int First, int Count>
  [[nodiscard]] std::uint32_t order() const {
    std::uint32_t lower_to_come = 0x76543210;
    std::uint32_t rank = 0;
#pragma GCC unroll 8
    for (int i = 0; i < Count; ++i) {
      const Piece shift = 4 * (slots_[First + i] - First);
      rank = rank * (Count - i) + (lower_to_come >> shift & 15);
      lower_to_come -= 0x11111110U << shift;
    }
    return rank;
  }

  std::array<Piece, 20> slots_{};
};

inline constexpr auto face_turn_pieces = [] {
  std::array<Pieces, face_turn_count> all;
  for (int turn = 0; turn < face_turn_count; ++turn) all[turn] = Pieces(face_turn_cubes[turn]);
  return all;
}();

}  // namespace two_phase
