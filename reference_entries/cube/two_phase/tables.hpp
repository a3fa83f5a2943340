// What each phase sees of a cube, and how far that is from the phase's goal.
//
// A table of distances has a row for each class of one coordinate under the 16 symmetries, and a
// column for each value of the rest, seen through the symmetry that leads to the row's own member
// of the class.
#pragma once

#include <functional>

#include "../common/coordinates.hpp"
#include "distances.hpp"

namespace two_phase {

// Three coordinates. The first picks the row.
using Position = std::array<std::uint32_t, 3>;

template <int Values>
using MoveTable = std::array<std::array<std::uint16_t, face_turn_count>, Values>;

template <typename Image, int Values>
using SymmetryTable = std::array<std::array<Image, symmetry_count>, Values>;

// A value's row times 16, plus its symmetry.
template <int Values>
using RowTable = std::array<std::uint16_t, Values>;

// For a symmetry and a cell: its hint, in the turns of the cube that was looked up.
using HintTable = std::array<std::array<TurnSet, 256>, symmetry_count>;

// The twists of the corners, the flips of the edges, and the slots of the E slice's edges.
struct Phase1 {
  static constexpr TurnSet turns = all_turns;
  static constexpr TurnSet last_turns = entering_turns;
  static constexpr std::uint32_t rows = 168;
  static constexpr std::uint32_t columns = 495 * 2048;

  static Position position_of(const Cube& cube) {
    return {static_cast<std::uint32_t>(cubies::twist_of(cube)),
            static_cast<std::uint32_t>(cubies::flip_of(cube)),
            static_cast<std::uint32_t>(cubies::e_slice_of(cube))};
  }

  // A path that leaves H needs five turns to come back to anywhere that H's own turns do not reach
  // as quickly. So near its end, a path has no turn to spare.
  static bool can_arrive(int distance, int left) {
    return static_cast<unsigned>(left - distance) <=
           static_cast<unsigned>(std::clamp(2 * left - 5, 0, left));
  }

  [[nodiscard]] Position after(Position at, FaceTurn turn) const {
    return {twist_after[at[0]][turn], flip_after[at[1]][turn], slice_after[at[2]][turn]};
  }

  [[nodiscard]] std::uint32_t column(Position at, unsigned symmetry) const {
    return flip_seen[at[1]][symmetry] ^ slice_seen[at[2]][symmetry];
  }

  static Position in_column(std::uint32_t column) { return {0, column % 2048, column / 2048}; }

  static std::uint32_t column_of(Position at) { return at[2] * 2048 + at[1]; }

  MoveTable<2187> twist_after;
  MoveTable<2048> flip_after;
  MoveTable<495> slice_after;
  RowTable<2187> row_of;
  SymmetryTable<std::uint16_t, 2048> flip_seen;
  // A quarter rotation also flips the edges that are in the wrong slice: these are the low 11 bits.
  SymmetryTable<std::uint32_t, 495> slice_seen;
  Distances<rows * columns, 10'513'134, 9> distances;
};

// The orders of the corners, of the U and D edges, and of the E slice's edges. The distances leave
// out the last.
struct Phase2 {
  static constexpr TurnSet turns = subgroup_turns;
  static constexpr TurnSet last_turns = subgroup_turns;
  static constexpr std::uint32_t rows = 2768;
  static constexpr std::uint32_t columns = 40320;

  static Position position_of(const Cube& cube) {
    return {static_cast<std::uint32_t>(cubies::corner_order(cube, 0, 8)),
            static_cast<std::uint32_t>(cubies::edge_order(cube, 0, 8)),
            static_cast<std::uint32_t>(cubies::edge_order(cube, 8, 4))};
  }

  static bool can_arrive(int distance, int left) { return distance <= left; }

  [[nodiscard]] Position after(Position at, FaceTurn turn) const {
    return {corners_after[at[0]][turn], edges_after[at[1]][turn], slice_after[at[2]][turn]};
  }

  [[nodiscard]] std::uint32_t column(Position at, unsigned symmetry) const {
    return edges_seen[at[1]][symmetry];
  }

  static Position in_column(std::uint32_t column) { return {0, column, 0}; }

  static std::uint32_t column_of(Position at) { return at[1]; }

  MoveTable<40320> corners_after;
  MoveTable<40320> edges_after;
  MoveTable<24> slice_after;
  RowTable<40320> row_of;
  SymmetryTable<std::uint16_t, 40320> edges_seen;
  Distances<rows * columns, 2'473'211, 11> distances;
};

struct Place {
  std::uint32_t index;
  std::uint32_t symmetry;
};

template <class Phase>
Place place_of(const Phase& phase, Position at) {
  const std::uint32_t row = phase.row_of[at[0]];
  const std::uint32_t symmetry = row % symmetry_count;
  return {row / symmetry_count * Phase::columns + phase.column(at, symmetry), symmetry};
}

struct Tables {
  Phase1 phase1;
  Phase2 phase2;
  HintTable hint_of;
};

// As they lie in the bench's cache.
struct TableFile {
  Tables tables;
  std::uint64_t digest;
};

// They must start as zeros. `progress` is told the fraction that is done.
void fill(Tables& tables, const std::function<void(double)>& progress);

}  // namespace two_phase
