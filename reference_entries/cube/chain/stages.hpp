// The stabiliser chain, and the layout of its tables. The generator and the solver share it.
//
// Each stage brings a few more pieces home and leaves the earlier ones there. Their locations index
// a table, and one cache line holds all that the solver needs to go on:
//
//   Step     | edge motion: 24 | corner motion: 24 | turns: 15 | length |
//   Finish   | turns: 31 | length |      the last stage, after which no piece needs following
#pragma once

#include "pieces.hpp"

namespace chain {

// How many pieces of each kind are not yet home.
struct Unsolved {
  int edges;
  int corners;
};

// What each stage starts from. Larger stages would save turns, but a line fetched from memory costs
// as much as dozens of turns, so no table has more than a few hundred lines in use.
inline constexpr std::array<Unsolved, 8> unsolved = {{
    {12, 8},  // the whole cube
    {10, 8},  // after DB and DL
    {9, 7},   // after BL and DBL: a 2x2x2 block
    {8, 6},   // after DF and DLF
    {6, 6},   // after FL and DR
    {5, 5},   // after BR and DRB
    {4, 4},   // after FR and DFR: two layers
    {3, 3},   // after UF and URF
}};
inline constexpr int last_stage = unsolved.size() - 1;

template <int Capacity>
struct Turns {
  std::array<Turn, Capacity> turns;
  std::uint8_t length;
};

struct alignas(64) Step {
  Motion motion;
  Turns<15> sequence;
};
using Finish = Turns<31>;
static_assert(sizeof(Step) == 64 && sizeof(Finish) == 32);

// Indices are plain mixed-radix numbers. Those that put two pieces in one slot are never read, so
// they cost address space but no cache, which is cheaper than ranking the pieces.
[[gnu::always_inline]] constexpr unsigned step_index(int stage, const Pieces& pieces) {
  const Unsolved from = unsolved[stage];
  const Unsolved to = unsolved[stage + 1];
  unsigned index = 0;
#pragma GCC unroll 4
  for (int i = to.edges; i < from.edges; ++i) index = index * 2 * from.edges + pieces.edges[i];
#pragma GCC unroll 4
  for (int i = to.corners; i < from.corners; ++i)
    index = index * 3 * from.corners + pieces.corners[i];
  return index;
}

constexpr unsigned step_count(int stage) {
  const Unsolved from = unsolved[stage];
  const Unsolved to = unsolved[stage + 1];
  unsigned count = 1;
  for (int i = to.edges; i < from.edges; ++i) count *= 2 * from.edges;
  for (int i = to.corners; i < from.corners; ++i) count *= 3 * from.corners;
  return count;
}

// The steps of all stages share one array.
inline constexpr auto first_step = [] {
  std::array<unsigned, last_stage + 1> first{};
  for (int stage = 0; stage < last_stage; ++stage)
    first[stage + 1] = first[stage] + step_count(stage);
  return first;
}();

// On a legal cube, the three laws of flip, twist and parity fix what this index leaves out: edge 0,
// corner 0 and the slot of corner 1. An illegal cube gets the turns of the legal one that it
// resembles, and so ends unsolved.
constexpr unsigned finish_index(const Pieces& pieces) {
  static_assert(unsolved[last_stage].edges == 3 && unsolved[last_stage].corners == 3);
  const unsigned edges = pieces.edges[1] * 6U + pieces.edges[2];
  return (edges * 9 + pieces.corners[2]) * 3 + pieces.corners[1] % 3U;
}
inline constexpr unsigned finish_count = 6 * 6 * 9 * 3;

struct Tables {
  std::array<Step, first_step[last_stage]> steps;
  std::array<Finish, finish_count> finishes;
};

}  // namespace chain
