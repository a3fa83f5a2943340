// The shape that both searches share: depth first, but over batches of nodes.
//
// A plain search asks after each look-up whether to go on. The answer is unpredictable, so the
// processor waits out every cache miss alone. Here a whole batch is expanded, and then sifted by
// one table at a time in loops with no such branch, so that many misses overlap.
#pragma once

#include "../common/moves.hpp"

namespace two_phase {

// A set of moves, one bit for each index.
using MoveSet = unsigned;

template <class Node, int Capacity>
struct Frontier {
  std::array<Node, Capacity> nodes;  // Only the first `size` are initialised.
  int size = 0;

  // Drops each node whose entry in the table exceeds its allowance. All entries are prefetched
  // first: a prefetch, unlike a load, does not hold up the instructions behind it.
  template <class Table, class IndexOf, class AllowanceOf>
  void sift(const Table& table, IndexOf index_of, AllowanceOf allowance_of) {
    const int end = size;
    std::array<unsigned, Capacity> indices;
    for (int i = 0; i < end; ++i) {
      indices[i] = index_of(nodes[i]);
      table.prefetch(indices[i]);
    }
    int kept = 0;
    for (int i = 0; i < end; ++i) {
      const bool is_kept = table[indices[i]] <= allowance_of(nodes[i]);
      nodes[kept] = nodes[i];
      kept += is_kept;
    }
    size = kept;
  }
};

// The moves worth trying after each move, so that a sequence is met in one spelling only. Opposite
// faces commute and go in a fixed order, and a face turns again only to make a clockwise half turn.
template <std::size_t Count>
constexpr std::array<MoveSet, Count> followers(const std::array<cubies::Move, Count>& moves) {
  std::array<MoveSet, Count> sets{};
  for (std::size_t last = 0; last < Count; ++last) {
    for (std::size_t next = 0; next < Count; ++next) {
      const int last_face = cubies::face_of(moves[last].turn);
      const int next_face = cubies::face_of(moves[next].turn);
      const bool doubles = next == last && moves[last].quarters == 1 && moves[last].turn % 2 == 0;
      if (last_face / 2 != next_face / 2 || next_face > last_face || doubles)
        sets[last] |= 1U << next;
    }
  }
  return sets;
}

}  // namespace two_phase
