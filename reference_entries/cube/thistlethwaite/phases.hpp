// Thistlethwaite's four phases. Each takes the cube into a smaller group, using only the moves of
// the group that it is already in, so that no phase undoes an earlier one.
#pragma once

#include "../common/coordinates.hpp"
#include "../common/moves.hpp"

namespace thistlethwaite {

using namespace cubies;

constexpr int nothing_of(const Cube& /*cube*/) { return 0; }

// Which of the eight slots outside the E slice hold the edges of the M slice.
constexpr int m_slice_of(const Cube& cube) {
  return choice_rank(8, [&](int slot) { return cube.edge(slot) < 4; });
}

// In G3, the order of one tetrad and any one corner of the other fix the rest.
constexpr int tetrads_of(const Cube& cube) {
  return corner_order(cube, 0, 4) * 4 + cube.corner(4) % 4;
}

constexpr int slice_orders_of(const Cube& cube) {
  return (edge_order(cube, 0, 4) * 24 + edge_order(cube, 4, 4)) * 24 + edge_order(cube, 8, 4);
}

inline constexpr Coordinate nothing = {1, nothing_of};
inline constexpr Coordinate m_slice = {70, m_slice_of};
inline constexpr Coordinate tetrads = {24 * 4, tetrads_of};
inline constexpr Coordinate slice_orders = {24 * 24 * 24, slice_orders_of};

struct Phase {
  Moves moves;
  Moves next_moves;  // The phase ends in the group that these generate.
  Coordinate rows;
  Coordinate columns;
  int cases;  // The entries that a legal cube can reach, as group theory counts them.

  constexpr int table_size() const { return rows.size * columns.size; }
  constexpr int index(const Cube& cube) const {
    return rows.of(cube) * columns.size + columns.of(cube);
  }
};

// Their tables of distances lie one after another, in this order.
inline constexpr Phase phases[] = {
    // Orient the edges.
    {g0_moves, g1_moves, nothing, flip, 2048},
    // Orient the corners, and bring the E edges into their slice.
    {g1_moves, g2_moves, e_slice, twist, 495 * 2187},
    // Bring the other edges into their slices, and the corners into one of the 96 orders that half
    // turns can solve. Accepting all 96 as goals spares the usual test of "tetrad twist".
    {g2_moves, g3_moves, m_slice, corner_permutation, 70 * 40320},
    // Solve. Half turns are even permutations, so half of the edge orders never occur.
    {g3_moves, {}, tetrads, slice_orders, 96 * 24 * 24 * 24 / 2},
};

}  // namespace thistlethwaite
