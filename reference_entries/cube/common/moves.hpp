// The chain of subgroups that both solvers descend, each given by the moves that generate it.
#pragma once

#include <span>

#include "cubies.hpp"

namespace cubies {

// A quarter or half turn. Its cost is its number of quarters.
struct Move {
  Turn turn;
  std::uint8_t quarters;
};
using Moves = std::span<const Move>;

constexpr Cube after(Cube cube, Move move) {
  for (int i = 0; i < move.quarters; ++i) cube = cube.then(turn_cubes[move.turn]);
  return cube;
}

// Quarter turns of the first few faces of UDRLFB, and half turns of the rest.
template <int FreeFaces>
inline constexpr auto generators = [] {
  std::array<Move, face_count + FreeFaces> moves{};
  auto next = moves.begin();
  for (Turn turn = 0; turn < turn_count; ++turn) {
    if (face_of(turn) < FreeFaces) {
      *next++ = {turn, 1};
    } else if (turn % 2 == 0) {
      *next++ = {turn, 2};
    }
  }
  return moves;
}();

inline constexpr auto g0_moves = generators<6>;  // <U, D, R, L, F, B>, in the order of Turn
inline constexpr auto g1_moves = generators<4>;  // <U, D, R, L, F2, B2>
inline constexpr auto g2_moves = generators<2>;  // <U, D, R2, L2, F2, B2>
inline constexpr auto g3_moves = generators<0>;  // <U2, D2, R2, L2, F2, B2>

// A sequence of quarter turns.
class Plan {
 public:
  static constexpr int capacity = 96;

  void add(Move move) {
    for (int i = 0; i < move.quarters; ++i) turns_[size_++] = move.turn;
  }
  void remove(Move move) { size_ -= move.quarters; }

  int size() const { return size_; }
  Turn operator[](int i) const { return turns_[i]; }

 private:
  std::array<Turn, capacity> turns_{};
  int size_ = 0;
};

}  // namespace cubies
