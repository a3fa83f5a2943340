#include "phase1.hpp"

#include <algorithm>

#include "frontier.hpp"
#include "tables.hpp"

namespace two_phase {
namespace {

struct Node {
  std::uint16_t twist, flip, cross_flip, slice;
  std::uint8_t parent;  // Its place in the batch above.
  Turn turn;
};

constexpr int batch_size = 32;
using Children = Frontier<Node, batch_size * turn_count>;

// The nodes being expanded at one depth. The chain of batches spells out each node's path.
struct Batch {
  std::span<const Node> nodes;
  const Batch* above;  // Null at the root.
};

constexpr auto turn_followers = followers(g0_moves);
constexpr MoveSet all_turns = (1U << turn_count) - 1;
constexpr MoveSet side_turns = all_turns & ~0xFU;  // U and D cannot enter G2.

MoveSet turns_after(const Node& node, const Batch& batch) {
  if (batch.above == nullptr) return all_turns;
  const bool was_half_turn =
      batch.above->above != nullptr && batch.above->nodes[node.parent].turn == node.turn;
  return turn_followers[node.turn] & ~(MoveSet{was_half_turn} << node.turn);
}

void add_path(const Node& node, const Batch& batch, Plan& plan) {
  if (batch.above == nullptr) return;
  add_path(batch.above->nodes[node.parent], *batch.above, plan);
  plan.add({node.turn, 1});
}

class Search {
 public:
  Search(std::int64_t& nodes, const std::function<bool(const Plan&)>& accept)
      : nodes_(nodes), accept_(accept) {}

  bool start(const Cube& cube, int length) {
    Frontier<Node, 1> root = {
        {Node{static_cast<std::uint16_t>(twist_of(cube)), static_cast<std::uint16_t>(flip_of(cube)),
              static_cast<std::uint16_t>(cross_flip_of(cube)),
              static_cast<std::uint16_t>(e_slice_of(cube)), 0, 0}},
        1};
    prune(root, length);
    return root.size > 0 && descend({root.nodes, nullptr}, length);
  }

 private:
  bool descend(const Batch& batch, int turns_left) {
    if (turns_left == 0) return offer(batch);
    Children children;
    expand(batch, turns_left == 1 ? side_turns : all_turns, children);
    prune(children, turns_left - 1);
    for (int first = 0; first < children.size; first += batch_size) {
      const std::span next(&children.nodes[first], std::min(batch_size, children.size - first));
      if (descend({next, &batch}, turns_left - 1)) return true;
    }
    return false;
  }

  // Writes every child and counts only the allowed ones, which needs no branch.
  void expand(const Batch& batch, MoveSet useful, Children& children) {
    int size = 0;
    for (std::size_t i = 0; i < batch.nodes.size(); ++i) {
      const Node node = batch.nodes[i];
      const MoveSet allowed = turns_after(node, batch) & useful;
#pragma GCC unroll 12
      for (Turn turn = 0; turn < turn_count; ++turn) {
        children.nodes[size] = {tables_.twist_after[node.twist][turn],
                                tables_.flip_after[node.flip][turn],
                                tables_.cross_flip_after[node.cross_flip][turn],
                                tables_.slice_after[node.slice][turn],
                                static_cast<std::uint8_t>(i),
                                turn};
        size += static_cast<int>(allowed >> turn & 1);
      }
    }
    children.size = size;
    nodes_ += size;
  }

  // The small tables go first, since they are likelier to be in the cache.
  template <class Nodes>
  void prune(Nodes& nodes, int turns_left) const {
    const auto sift = [&](const auto& table, auto row, auto column) {
      nodes.sift(
          table, [&](const Node& node) { return table.index(node.*row, node.*column); },
          [&](const Node&) { return turns_left; });
    };
    sift(tables_.slice_twist, &Node::slice, &Node::twist);
    sift(tables_.slice_flip, &Node::slice, &Node::flip);
    sift(tables_.twist_flip, &Node::twist, &Node::flip);
    sift(tables_.twist_cross_flip, &Node::twist, &Node::cross_flip);
  }

  bool offer(const Batch& batch) const {
    for (const Node& node : batch.nodes) {
      Plan plan;
      add_path(node, batch, plan);
      if (accept_(plan)) return true;
    }
    return false;
  }

  const Phase1Tables& tables_ = tables().phase1;
  std::int64_t& nodes_;
  const std::function<bool(const Plan&)>& accept_;
};

}  // namespace

bool search_phase1(const Cube& cube, int length, std::int64_t& nodes,
                   const std::function<bool(const Plan&)>& accept) {
  return Search(nodes, accept).start(cube, length);
}

}  // namespace two_phase
