// Plans a solve and plays it back.
//
// Each stage's look-up needs the answer of the one before, and most of them miss the L1 cache.
// So the plan is made in legs, a few calls apart. A leg ends by prefetching the next one's first
// line, which arrives while the turns already known are being played.
#pragma once

#include <puzzlebench/entry.h>

#include "cube.hpp"
#include "tables.hpp"

namespace chain {

struct Leg {
  int first_stage;
  unsigned due;  // After this many turns, or sooner if the plan is about to run out.
};

// The calls are fixed, and early enough for nearly every cube, so that the branch predictor learns
// them. The last entry stands for the end of the solve.
inline constexpr Leg legs[] = {{0, 0}, {2, 6}, {5, 20}, {last_stage + 1, ~0U}};

// `Mover` is Portable or Shuffle.
template <class Mover>
class Solver {
 public:
  static int call(RubiksCube& cube) {
    if (cube.played == cube.checkpoint) [[unlikely]]
      return at_checkpoint<0>(cube);
    turn(cube);
    return 0;
  }

 private:
  // Any turn or none, and then any turn.
  static constexpr auto pairs = [] {
    std::array<SlotMotion, (turn_count + 1) * turn_count> table{};
    for (int first = 0; first <= turn_count; ++first)
      for (int second = 0; second < turn_count; ++second)
        table[first * turn_count + second] =
            SlotMotion(turn_motions[first].then(turn_motions[second]));
    return table;
  }();

  static void turn(RubiksCube& cube) {
    const std::size_t n = ++cube.played;
    Mover::move(pairs[cube.plan[n - 1] * std::size_t{turn_count} + cube.plan[n]],
                cube.copies[n % 2]);
  }

  template <unsigned Number>
  static int at_checkpoint(RubiksCube& cube) {
    if constexpr (Number + 1 == std::size(legs)) {
      return finish(cube);
    } else {
      return cube.legs_planned == Number ? run_leg<Number>(cube) : at_checkpoint<Number + 1>(cube);
    }
  }

  // The checkpoint stays short of the last planned turn, which may prove to be the last of all.
  template <unsigned Number>
  [[gnu::noinline, gnu::flatten]] static int run_leg(RubiksCube& cube) {
    constexpr Leg next = legs[Number + 1];
    if (Number == 0 && !cube.ahead.is_complete()) return PB_ILLEGAL;
    plan<legs[Number].first_stage, next.first_stage>(cube, cube.ahead);
    if (next.first_stage > last_stage) keep_tables_warm();
    cube.legs_planned = Number + 1;
    if (cube.planned < cube.played + 2) [[unlikely]]
      return at_checkpoint<Number + 1>(cube);
    cube.checkpoint = std::min<std::size_t>(next.due, cube.planned - 1);
    turn(cube);
    return 0;
  }

  // Real turns cannot solve an illegal cube, so this is the whole test of flip, twist and parity.
  [[gnu::noinline, gnu::flatten]] static int finish(RubiksCube& cube) {
    if (cube.played < cube.planned) turn(cube);
    return cube.now().is_solved() ? 1 : PB_ILLEGAL;
  }

  // Plans the stages from Stage up to End.
  template <int Stage, int End>
  static void plan(RubiksCube& cube, const Pieces& pieces) {
    const auto& line = look_up<Stage>(pieces);
    if constexpr (Stage == End) {
      __builtin_prefetch(&line);
      // No index reads edge 0 or corner 0, so the compiler drops every look-up for those two.
      constexpr int edges = unsolved[Stage].edges;
      constexpr int corners = unsolved[Stage].corners;
#pragma GCC unroll 12
      for (int i = 1; i < edges; ++i) cube.ahead.edges[i] = pieces.edges[i];
#pragma GCC unroll 12
      for (int i = 1; i < corners; ++i) cube.ahead.corners[i] = pieces.corners[i];
    } else if constexpr (Stage == last_stage) {
      append(cube, line);
    } else {
      constexpr Unsolved left = unsolved[Stage + 1];
      const Pieces moved = line.motion(pieces, left.edges, left.corners);
      append(cube, line.sequence);
      plan<Stage + 1, End>(cube, moved);
    }
  }

  template <int Stage>
  static const auto& look_up(const Pieces& pieces) {
    if constexpr (Stage == last_stage) {
      return chain_tables.finishes[finish_index(pieces)];
    } else {
      return chain_tables.steps[first_step[Stage] + step_index(Stage, pieces)];
    }
  }

  // Copies the whole field, whatever its length, and so needs no branch.
  template <int Capacity>
  static void append(RubiksCube& cube, const Turns<Capacity>& sequence) {
    const std::size_t planned = cube.planned;
    std::memcpy(&cube.plan[planned + 1], &sequence, sizeof sequence);
    cube.planned = planned + sequence.length;
  }
};

}  // namespace chain
