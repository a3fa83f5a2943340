#include "phase2.hpp"

#include <algorithm>

#include "../common/laws.hpp"
#include "frontier.hpp"
#include "tables.hpp"

namespace two_phase {
namespace {

struct alignas(16) Node {
  std::uint16_t corners, edge_outline;
  std::uint16_t edges, corner_outline;
  std::int16_t turns_left;  // Always has the parity of the distance.
  std::uint16_t allowed;    // A MoveSet.
  std::uint16_t parent;     // Its place in the batch above.
  std::uint16_t move;
};

constexpr int batch_size = 32;
constexpr int move_count = g2_moves.size();
using Children = Frontier<Node, batch_size * move_count>;

constexpr auto move_followers = followers(g2_moves);

// Phase 1 tries its last turn both ways round, which covers a half turn of that face here.
MoveSet first_moves(const Plan& plan) {
  MoveSet moves = 0;
  for (int m = 0; m < move_count; ++m)
    if (plan.size() == 0 || face_of(g2_moves[m].turn) != face_of(plan[plan.size() - 1]))
      moves |= 1U << m;
  return moves;
}

class Search {
 public:
  explicit Search(std::int64_t& nodes) : nodes_(nodes) {}

  // Returns the place of a node that leads to the solved cube, or -1. The moves from that node are
  // then in `backwards_`.
  int descend(std::span<const Node> batch) {
    // Only the solved cube survives the pruning with no turns left.
    const auto solved =
        std::find_if(batch.begin(), batch.end(), [](const Node& n) { return n.turns_left == 0; });
    if (solved != batch.end()) return static_cast<int>(solved - batch.begin());
    Children children;
    expand(batch, children);
    prune(children);
    for (int first = 0; first < children.size; first += batch_size) {
      const std::span next(&children.nodes[first], std::min(batch_size, children.size - first));
      if (const int found = descend(next); found >= 0) {
        backwards_.add(g2_moves[next[found].move]);
        return next[found].parent;
      }
    }
    return -1;
  }

  void add_solution(Plan& plan) const {
    for (int i = backwards_.size(); i-- > 0;) plan.add({backwards_[i], 1});
  }

 private:
  // Writes every child and counts only the allowed ones, which needs no branch.
  void expand(std::span<const Node> batch, Children& children) {
    for (const Node& node : batch) {
      __builtin_prefetch(&corners_.permutation_after[node.corners]);
      __builtin_prefetch(&edges_.permutation_after[node.edges]);
    }
    int size = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Node node = batch[i];
#pragma GCC unroll 8
      for (std::uint16_t m = 0; m < move_count; ++m) {
        const bool doubles = g2_moves[m].quarters == 1 && node.move == m;
        children.nodes[size] = {
            corners_.permutation_after[node.corners][m],
            corners_.outline_after[node.edge_outline][m],
            edges_.permutation_after[node.edges][m],
            edges_.outline_after[node.corner_outline][m],
            static_cast<std::int16_t>(node.turns_left - g2_moves[m].quarters),
            static_cast<std::uint16_t>(move_followers[m] & ~(MoveSet{doubles} << m)),
            static_cast<std::uint16_t>(i),
            m};
        size += node.allowed >> m & 1;
      }
    }
    children.size = size;
    nodes_ += size;
  }

  void prune(Children& children) const {
    const auto half_left = [](const Node& node) { return node.turns_left >> 1; };  // -1 stays -1.
    children.sift(
        edges_.half_distances,
        [&](const Node& node) { return edges_.index(node.edges, node.corner_outline); }, half_left);
    children.sift(
        corners_.half_distances,
        [&](const Node& node) { return corners_.index(node.corners, node.edge_outline); },
        half_left);
  }

  const Phase2Tables& corners_ = tables().corners;
  const Phase2Tables& edges_ = tables().edges;
  std::int64_t& nodes_;
  Plan backwards_;
};

}  // namespace

bool search_phase2(const Cube& cube, int limit, std::int64_t& nodes, Plan& plan) {
  Node root = {.corners = static_cast<std::uint16_t>(corner_permutation_of(cube)),
               .edge_outline = static_cast<std::uint16_t>(edge_outline_of(cube)),
               .edges = static_cast<std::uint16_t>(edge_permutation_of(cube)),
               .corner_outline = static_cast<std::uint16_t>(corner_outline_of(cube)),
               .allowed = static_cast<std::uint16_t>(first_moves(plan)),
               .move = move_count};
  const Phase2Tables& corners = tables().corners;
  const Phase2Tables& edges = tables().edges;
  const int half_bound =
      std::max(corners.half_distances[corners.index(root.corners, root.edge_outline)],
               edges.half_distances[edges.index(root.edges, root.corner_outline)]);
  const int lower_bound = 2 * half_bound + parity(corner_kind, cube.corners);

  // Every solution has the corners' parity, so the search deepens by two.
  Search search(nodes);
  for (int length = lower_bound; plan.size() + length <= limit; length += 2) {
    root.turns_left = static_cast<std::int16_t>(length);
    if (search.descend({&root, 1}) >= 0) {
      search.add_solution(plan);
      return true;
    }
  }
  return false;
}

}  // namespace two_phase
