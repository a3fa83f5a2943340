// Tells the cubes that turns can solve from those that they cannot.
#pragma once

#include "cubies.hpp"

namespace cubies {

// Every piece is there once, with its stickers in their true order.
constexpr bool has_every_piece(const Kind& kind, const Stickers& stickers) {
  std::uint32_t seen = 0;
  for (int at = 0; at < location_count; ++at) {
    if (stickers[at] >= location_count) return false;
    if (stickers[kind.next_side(at)] != kind.next_side(stickers[at])) return false;
    seen |= 1U << stickers[at];
  }
  return seen == (1U << location_count) - 1;
}

constexpr bool orientations_cancel(const Kind& kind, const Stickers& stickers) {
  int sum = 0;
  for (int at = 0; at < location_count; at += kind.sides) sum += stickers[at];
  return sum % kind.sides == 0;
}

// 1 for an odd permutation of the pieces. Every quarter turn changes it.
constexpr int parity(const Kind& kind, const Stickers& stickers) {
  int inversions = 0;
  for (int i = 0; i < location_count; i += kind.sides)
    for (int j = 0; j < i; j += kind.sides) inversions += stickers[j] > stickers[i];
  return inversions % 2;
}

constexpr bool is_legal(const Cube& cube) {
  return has_every_piece(edge_kind, cube.edges) && has_every_piece(corner_kind, cube.corners) &&
         orientations_cancel(edge_kind, cube.edges) &&
         orientations_cancel(corner_kind, cube.corners) &&
         parity(edge_kind, cube.edges) == parity(corner_kind, cube.corners);
}

}  // namespace cubies
