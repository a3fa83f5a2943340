// The generator's search: short sequences of turns that leave the solved pieces where they are.
//
// If sequences a and b take those pieces to the same places, then a followed by b backwards brings
// them home again. So pairs drawn from a million sequences of up to 6 turns reach 12 turns.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "stages.hpp"

namespace chain {

// A sequence of turns in its shortest spelling, as far as turns about one axis can shorten it.
class Sequence {
 public:
  int length() const { return length_; }
  std::span<const Turn> turns() const { return {turns_.data(), length_}; }

  void append(Turn turn) {
    constexpr int opposite[6] = {4, 3, 5, 1, 0, 2};
    const int low = std::min(turn / 2, opposite[turn / 2]);
    const int high = opposite[low];
    std::array<int, 6> quarters{};
    const auto count = [&](Turn one) { quarters[one / 2] += one % 2 == 0 ? 1 : 3; };
    count(turn);
    while (length_ > 0 && (turns_[length_ - 1] / 2 == low || turns_[length_ - 1] / 2 == high))
      count(turns_[--length_]);
    for (const int face : {low, high}) {
      const int net = quarters[face] % 4;
      if (net != 0) turns_.at(length_++) = static_cast<Turn>(2 * face + (net == 3 ? 1 : 0));
      if (net == 2) turns_.at(length_++) = static_cast<Turn>(2 * face);
    }
  }

  Sequence then_undo(const Sequence& other) const {
    Sequence both = *this;
    for (int i = other.length_; i-- > 0;) both.append(other.turns_[i] ^ 1);
    return both;
  }

  Motion motion() const {
    Motion motion = Motion::none();
    for (const Turn turn : turns()) motion = motion.then(turn_motions[turn]);
    return motion;
  }

 private:
  std::array<Turn, 31> turns_{};
  std::uint8_t length_ = 0;
};

// A sequence, and what it makes of the solved cube.
struct Path {
  Pieces end = Pieces::solved();
  Sequence sequence;
};

// Every sequence of up to `depth` turns, shortest first.
inline std::vector<Path> all_paths(int depth) {
  std::vector<Path> paths(1);
  for (std::size_t i = 0; paths[i].sequence.length() < depth; ++i) {
    const Path parent = paths[i];
    for (Turn turn = 0; turn < turn_count; ++turn) {
      Sequence longer = parent.sequence;
      longer.append(turn);
      // One that append() has respelled is reached under that spelling too.
      if (longer.length() > parent.sequence.length() && longer.turns().back() == turn)
        paths.push_back({turn_motions[turn](parent.end), longer});
    }
  }
  return paths;
}

// Paths in groups, each of which takes the pieces solved before a stage to the same places.
class Meetings {
 public:
  // `paths` must be ordered shortest first, and must outlive this.
  Meetings(std::span<const Path> paths, int stage) {
    std::vector<std::pair<Key, const Path*>> keyed;
    keyed.reserve(paths.size());
    for (const Path& path : paths) keyed.emplace_back(key(path.end, unsolved[stage]), &path);
    std::sort(keyed.begin(), keyed.end());
    for (std::size_t first = 0, last = 0; first < keyed.size(); first = last) {
      while (last < keyed.size() && keyed[last].first == keyed[first].first) ++last;
      // A lone path has nothing to meet. The empty one meets itself, to solve the solved case.
      if (last - first == 1 && keyed[first].second->sequence.length() > 0) continue;
      Group& group = groups_.emplace_back();
      for (std::size_t i = first; i < last; ++i) group.push_back(keyed[i].second);
    }
  }

  // Calls visit(start, a, b) for each pair in a group with these lengths. The sequence
  // a.then_undo(b) solves the cube `start`.
  void for_each(int a_length, int b_length, const auto& visit) const {
    for (const Group& group : groups_) {
      const auto partners = of_length(group, b_length);
      if (partners.empty()) continue;
      for (const Path* a : of_length(group, a_length)) {
        const Motion undo_a = undo(a->end);
        for (const Path* b : partners)
          if (a != b || a_length == 0) visit(undo_a(b->end), a->sequence, b->sequence);
      }
    }
  }

 private:
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  using Group = std::vector<const Path*>;

  static std::span<const Path* const> of_length(const Group& group, int length) {
    const auto first_from = [&](int least) {
      return std::partition_point(group.begin(), group.end(), [&](const Path* path) {
        return path->sequence.length() < least;
      });
    };
    return {first_from(length), first_from(length + 1)};
  }

  static Key key(const Pieces& pieces, Unsolved left) {
    std::uint64_t edges = 0;
    std::uint64_t corners = 0;
    for (int i = left.edges; i < edge_count; ++i) edges = edges * location_count + pieces.edges[i];
    for (int i = left.corners; i < corner_count; ++i)
      corners = corners * location_count + pieces.corners[i];
    return {edges, corners};
  }

  // The motion that solves `pieces`.
  static Motion undo(const Pieces& pieces) {
    const auto send_home = [](auto& motion, const auto& locations, int sides) {
      for (int home = 0; home < location_count; ++home) {
        const int at = locations[home / sides];
        motion[at - at % sides + (at + home) % sides] = static_cast<Location>(home);
      }
    };
    Motion motion{};
    send_home(motion.edges, pieces.edges, 2);
    send_home(motion.corners, pieces.corners, 3);
    return motion;
  }

  std::vector<Group> groups_;
};

}  // namespace chain
