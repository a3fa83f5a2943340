// The coordinates of the two phases, and the layout of their tables.
//
//   phase 1   twist x flip, twist x cross flip, twist x E slice, flip x E slice
//   phase 2   corner permutation x (layer of each U or D edge, order of the E slice)
//             U and D edge permutation x (layer of each corner, order of the E slice)
//
// Each pair indexes a table of exact distances for that much of the cube, which is a lower bound
// for the whole. In phase 2, the 16 symmetries that keep the UD axis fold the 40,320 permutations
// into 2,768 classes, and so 68 million cases into 2.2 MiB.
#pragma once

#include "../common/coordinates.hpp"
#include "../common/embedded.hpp"
#include "../common/moves.hpp"

namespace two_phase {

using namespace cubies;

// Flip as R and L would change it, instead of F and B. It too is zero in G2, which has no
// preference between those axes, so it gives a second opinion.
constexpr int cross_flip_of(const Cube& cube) {
  constexpr Cube quarter_circle = carry("UDFBLR");
  return flip_of(cube.seen_through(quarter_circle));
}

// Outside the E slice, the pieces of the U layer are 0, 1, 4 and 5 of either kind.
constexpr bool belongs_on_top(int piece) { return piece % 4 < 2; }

constexpr int edge_permutation_of(const Cube& cube) { return edge_order(cube, 0, 8); }

constexpr int edge_outline_of(const Cube& cube) {
  return choice_rank(8, [&](int slot) { return belongs_on_top(cube.edge(slot)); }) * 24 +
         edge_order(cube, 8, 4);
}

constexpr int corner_outline_of(const Cube& cube) {
  return choice_rank(8, [&](int slot) { return belongs_on_top(cube.corner(slot)); }) * 24 +
         edge_order(cube, 8, 4);
}

inline constexpr int permutation_count = corner_permutation.size;
inline constexpr int outline_count = 70 * 24;
inline constexpr int symmetry_count = 16;
inline constexpr int class_count = 2768;

inline constexpr Coordinate cross_flip = {flip.size, cross_flip_of};
inline constexpr Coordinate edge_permutation = {permutation_count, edge_permutation_of};
inline constexpr Coordinate edge_outline = {outline_count, edge_outline_of};
inline constexpr Coordinate corner_outline = {outline_count, corner_outline_of};

// A value's images lie side by side, since a search wants them all at once.
template <std::size_t Values, std::size_t Images>
using ImageTable = std::array<std::array<std::uint16_t, Images>, Values>;

// Four bits an entry, so that twice as many stay in the cache.
template <unsigned Rows, unsigned Columns>
struct alignas(64) NibbleTable {
  std::array<std::uint8_t, (Rows * Columns + 1) / 2> bytes;

  static unsigned index(unsigned row, unsigned column) { return row * Columns + column; }
  int operator[](unsigned i) const { return bytes[i / 2] >> (i % 2 * 4) & 15; }
  void prefetch(unsigned i) const { __builtin_prefetch(&bytes[i / 2]); }
};

struct Phase1Tables {
  ImageTable<twist.size, turn_count> twist_after;
  ImageTable<flip.size, turn_count> flip_after;
  ImageTable<flip.size, turn_count> cross_flip_after;
  ImageTable<e_slice.size, turn_count> slice_after;
  NibbleTable<twist.size, flip.size> twist_flip;
  NibbleTable<twist.size, flip.size> twist_cross_flip;
  NibbleTable<e_slice.size, twist.size> slice_twist;
  NibbleTable<e_slice.size, flip.size> slice_flip;
};

// One kind of piece in full, and the rest of the cube in outline.
struct Phase2Tables {
  ImageTable<permutation_count, g2_moves.size()> permutation_after;
  ImageTable<outline_count, g2_moves.size()> outline_after;
  ImageTable<outline_count, symmetry_count> outline_seen_through;
  // 16 * class + the symmetry that takes the permutation to the first of its class.
  std::array<std::uint16_t, permutation_count> folded;
  // Distances are halved to fit. Nothing is lost: the corners' parity gives the last bit.
  NibbleTable<class_count, outline_count> half_distances;

  unsigned index(unsigned permutation, unsigned outline) const {
    const unsigned fold = folded[permutation];
    return half_distances.index(fold / symmetry_count,
                                outline_seen_through[outline][fold % symmetry_count]);
  }
};

struct Tables {
  Phase1Tables phase1;
  Phase2Tables corners;
  Phase2Tables edges;
};

inline const Tables& tables() { return *reinterpret_cast<const Tables*>(embedded_tables); }

}  // namespace two_phase
