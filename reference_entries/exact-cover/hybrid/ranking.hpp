// The items' numbers of live options and weights, and the item that most deserves a branch.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace hybrid {

// Items are scored a block at a time, and the blocks meet in a knockout tournament. Only touched
// blocks are scored again, so a choice among a million items need not look at them all.
class Ranking {
 public:
  // Added to the size of a covered item. As a signed number it is then negative, and scores
  // nothing.
  static constexpr uint32_t covered = 1U << 31;

  // Every size becomes zero. A secondary item counts as covered, so it is never chosen.
  void reset(uint32_t primaries, size_t items) {
    blocks_ = (primaries + block - 1) / block;
    weights_.assign(size_t{blocks_} * block, 1);
    sizes.assign(primaries, 0);
    sizes.resize(std::max(items, weights_.size()), covered);
    tree_.assign(2 * size_t{std::bit_ceil(blocks_)}, 0);
    is_touched_.assign(blocks_, 0);
    touched_.clear();
    touch_all();
  }

  uint32_t blocks() const { return blocks_; }

  void add_weight(uint32_t item) {
    weights_[item] += 1;
    touch(item);
  }

  void touch(uint32_t item) {
    if (is_touched_[item / block]) return;
    is_touched_[item / block] = 1;
    touched_.push_back(item / block);
  }

  void touch_all() {
    for (uint32_t index = 0; index < blocks_; ++index) touch(index * block);
  }

  // The first open item with the greatest weight / size^2. Every open item must have an option.
  uint32_t best() {
    const size_t leaves = tree_.size() / 2;
    for (const uint32_t index : touched_) {
      is_touched_[index] = 0;
      tree_[leaves + index] = top_score(index * block);
      for (size_t node = (leaves + index) / 2; node > 0; node /= 2) {
        tree_[node] = std::max(tree_[2 * node], tree_[2 * node + 1]);
      }
    }
    touched_.clear();

    size_t node = 1;
    while (node < leaves) node = 2 * node + (tree_[2 * node] < tree_[node]);
    for (size_t item = (node - leaves) * block;; item += lanes) {
      const Scores these = scores(item);
      for (uint32_t lane = 0; lane < lanes; ++lane) {
        if (these[lane] == tree_[1]) return static_cast<uint32_t>(item) + lane;
      }
    }
  }

  std::vector<uint32_t> sizes;  // by item; whoever changes one touches it before the next best()

 private:
  static constexpr uint32_t block = 128;
  static constexpr uint32_t lanes = 4;
  using Scores = float __attribute__((vector_size(4 * lanes)));
  using Sizes = int32_t __attribute__((vector_size(4 * lanes)));

  Scores scores(size_t first) const {
    Scores weights;
    Sizes options;
    std::memcpy(&weights, &weights_[first], sizeof weights);
    std::memcpy(&options, &sizes[first], sizeof options);
    const Scores counts = __builtin_convertvector(options, Scores);
    return options > 0 ? weights / (counts * counts) : Scores{};
  }

  float top_score(uint32_t first) const {
    Scores top{};
    for (uint32_t item = first; item < first + block; item += lanes) {
      const Scores these = scores(item);
      top = these > top ? these : top;
    }
    return std::max({top[0], top[1], top[2], top[3]});
  }

  uint32_t blocks_ = 0;
  std::vector<float> weights_;
  std::vector<float> tree_;  // node n is the greater of 2n and 2n + 1; the leaves are the blocks
  std::vector<uint8_t> is_touched_;
  std::vector<uint32_t> touched_;
};

}  // namespace hybrid
