// Coordinates: small numbers that each describe one aspect of a cube.
//
// The value after a move must depend only on the value before it. A table over one or two
// coordinates then stands for a great many cubes.
#pragma once

#include "cubies.hpp"

namespace cubies {

struct Coordinate {
  int size;
  int (*of)(const Cube&);
};

// Numbers the orders of the pieces in `count` slots, from 0 for ascending to count! - 1.
template <int Sides>
constexpr int order_rank(const Stickers& stickers, int first, int count) {
  int rank = 0;
  for (int i = 0; i < count; ++i) {
    rank *= count - i;
    for (int j = i + 1; j < count; ++j)
      rank += stickers[Sides * (first + j)] < stickers[Sides * (first + i)];
  }
  return rank;
}

constexpr int edge_order(const Cube& cube, int first, int count) {
  return order_rank<2>(cube.edges, first, count);
}

constexpr int corner_order(const Cube& cube, int first, int count) {
  return order_rank<3>(cube.corners, first, count);
}

// Numbers the ways to choose four slots, in the combinatorial number system.
template <class Predicate>
constexpr int choice_rank(int slots, Predicate is_chosen) {
  int rank = 0;
  int chosen = 0;
  for (int n = 0; n < slots; ++n) {
    if (!is_chosen(n)) continue;
    const int n_choose[] = {n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6,
                            n * (n - 1) * (n - 2) * (n - 3) / 24};
    rank += n_choose[chosen++];
  }
  return rank;
}

// The others fix the last edge's flip and the last corner's twist, so those are left out.
constexpr int flip_of(const Cube& cube) {
  int flips = 0;
  for (int slot = 0; slot < 11; ++slot) flips = 2 * flips + cube.edges[2 * slot] % 2;
  return flips;
}

constexpr int twist_of(const Cube& cube) {
  int twists = 0;
  for (int slot = 0; slot < 7; ++slot) twists = 3 * twists + cube.corners[3 * slot] % 3;
  return twists;
}

// Which slots hold the edges of the E slice.
constexpr int e_slice_of(const Cube& cube) {
  return choice_rank(12, [&](int slot) { return cube.edge(slot) >= 8; });
}

constexpr int corner_permutation_of(const Cube& cube) { return corner_order(cube, 0, 8); }

inline constexpr Coordinate flip = {2048, flip_of};
inline constexpr Coordinate twist = {2187, twist_of};
inline constexpr Coordinate e_slice = {495, e_slice_of};
inline constexpr Coordinate corner_permutation = {40320, corner_permutation_of};

}  // namespace cubies
