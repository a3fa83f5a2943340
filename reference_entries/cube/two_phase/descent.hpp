// One phase's search for paths of a given length. It is depth-first, but over batches of nodes: all
// their children's distances are requested from memory before any is read, so the waits overlap,
// and no branch depends on one.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "tables.hpp"

namespace two_phase {

struct Node {
  Position at;
  std::uint16_t parent;  // its place in the level above; for a start, the caller's number for it
  FaceTurn turn;         // that led here
  TurnSet next;          // that are worth trying

  static Node start(Position at, std::size_t number, TurnSet next) {
    return {at, static_cast<std::uint16_t>(number), 0, next};
  }
};

template <class Phase>
class Descent {
 public:
  static constexpr int parents_at_once = 32;
  static constexpr std::size_t most_starts = parents_at_once * face_turn_count;

  Descent(const Phase& phase, const HintTable& hint_of) : phase_(phase), hint_of_(hint_of) {}

  // Calls `visit(nodes, left)` for those that may still arrive in `left` more turns, down to 0,
  // until it returns true. Returns whether it did.
  bool run(std::span<const Node> starts, int length, const auto& visit) {
    top_ = length;
    std::ranges::copy(starts, levels_[length].begin());
    for (std::size_t i = 0; i < starts.size(); ++i) request(i, starts[i].at);
    return descend(sift(starts.size(), length), length, visit);
  }

  // For a node that is being visited: the turns that led to it, and the number of its start.
  std::pair<Sequence, int> path_to(Node node, int left) const {
    Sequence backwards;
    for (; left < top_; node = levels_[++left][node.parent]) backwards.add(node.turn);
    Sequence path;
    for (int i = backwards.size(); i-- > 0;) path.add(backwards[i]);
    return {path, node.parent};
  }

 private:
  void request(std::size_t number, Position at) {
    places_[number] = place_of(phase_, at);
    __builtin_prefetch(phase_.distances.word_of(places_[number].index));
  }

  // Drops the nodes that cannot arrive. One with no turn to spare keeps only the turns of its hint.
  // Each step has a loop of its own, so that no load from memory waits for an earlier one.
  std::span<const Node> sift(std::size_t count, int left) {
    const auto& table = phase_.distances;
    Node* const nodes = levels_[left].data();
    if (left >= table.far) return {nodes, count};

    std::array<std::uint64_t, most_starts> words;
    for (std::size_t i = 0; i < count; ++i) words[i] = *table.word_of(places_[i].index);
    std::array<std::uint16_t, most_starts> numbers;
    std::size_t near = 0;
    for (std::size_t i = 0; i < count; ++i) {
      numbers[near] = static_cast<std::uint16_t>(i);
      near += table.is_near(words[i], places_[i].index);
    }
    std::array<Cell, most_starts> cells;
    for (std::size_t i = 0; i < near; ++i)
      cells[i] = *table.cell_of(words[numbers[i]], places_[numbers[i]].index);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < near; ++i) {
      const int distance = distance_in(cells[i]);
      const TurnSet spare = distance < left ? all_turns : 0;
      Node node = nodes[numbers[i]];
      node.next &= hint_of_[places_[numbers[i]].symmetry][cells[i]] | spare;
      nodes[kept] = node;
      kept += Phase::can_arrive(distance, left);
    }
    return {nodes, kept};
  }

  bool descend(std::span<const Node> nodes, int left, const auto& visit) {
    if (nodes.empty()) return false;
    if (visit(nodes, left)) return true;
    if (left == 0) return false;
    const TurnSet allowed = left == 1 ? Phase::last_turns : Phase::turns;
    Node* const children = levels_[left - 1].data();
    for (std::size_t first = 0; first < nodes.size(); first += parents_at_once) {
      std::size_t count = 0;
      for (std::size_t i = first; i < std::min(first + parents_at_once, nodes.size()); ++i) {
        const Node parent = nodes[i];
        for (TurnSet turns = parent.next & allowed; turns != 0; turns &= turns - 1) {
          const auto turn = static_cast<FaceTurn>(std::countr_zero(turns));
          const Position at = phase_.after(parent.at, turn);
          children[count] = {at, static_cast<std::uint16_t>(i), turn, turns_after(turn)};
          request(count++, at);
        }
      }
      if (descend(sift(count, left - 1), left - 1, visit)) return true;
    }
    return false;
  }

  const Phase& phase_;
  const HintTable& hint_of_;
  int top_ = 0;
  std::array<std::array<Node, most_starts>, Sequence::longest + 1> levels_;  // by the turns left
  std::array<Place, most_starts> places_;
};

}  // namespace two_phase
