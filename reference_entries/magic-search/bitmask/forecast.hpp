// Guesses how many nodes the search will make under a plan, to compare plans.
//
// The model is that a forced number is any one of `spread_` values at random, and so survives in
// proportion to the numbers that are unused.
#pragma once

#include "plan.hpp"

namespace bitmask {

template <typename Isa>
class Forecast {
 public:
  Forecast(const Start& start, int64_t limit)
      : start_(start),
        limit_(static_cast<float>(limit)),
        spread_(1.25F * static_cast<float>(start.shape.cell_count)) {
    // The sum of k open cells spreads as the square root of k. The model's own k is 4.
    constexpr float ease_by_length[] = {1, 2, 1.41F, 1.15F, 1, 0.89F};
    for (uint32_t line = 0; line < most_lines; ++line) {
      ease_[line] = ease_by_length[__builtin_popcount(start.shape.lines[line] & start.open)];
    }
  }

  float nodes(const Plan& plan) const {
    const float chance = 1 / spread_;
    uint32_t open = start_.open;
    auto unused = static_cast<float>(__builtin_popcount(open));
    uint8_t rivals[most_cells]{};
    float partial_squares = 1;
    float total = 0;
    for (uint32_t level = 0; open != 0; ++level) {
      const uint32_t settled = plan.settled[level];
      const float share = share_with_pairs(open, settled, unused);
      const auto settle = [&](uint32_t cells) {
        for (int i = __builtin_popcount(cells); i > 0; --i) partial_squares *= unused-- * chance;
      };

      // A cell whose slope is 1 or -1 prunes before a node is made, and the other tests after.
      const uint32_t steep =
          Isa::nonzero((plan.lattice.steps[level] + 1) & uint16_t{residue_bits - 2});
      partial_squares *= spread_ * ease_of_finishing(open, settled);
      settle(settled & ~steep);
      total += partial_squares * share;
      settle(settled & steep);
      for (uint32_t rest = settled & plan.floors.raised; rest != 0; rest &= rest - 1) {
        const float above = ++rivals[plan.floors.floor[__builtin_ctz(rest)]];
        partial_squares *= above / (above + 1);
      }
      open ^= settled;
    }
    const float squares = partial_squares * static_cast<float>(__builtin_popcount(start_.group));
    return squares > limit_ ? total * limit_ / squares : total;
  }

 private:
  float ease_of_finishing(uint32_t open, uint32_t settled) const {
    float ease = 1;
    for (uint32_t line = 0; line < most_lines; ++line) {
      const uint32_t cells = start_.shape.lines[line] & open;
      ease *= factor((cells != 0) & ((cells & ~settled) == 0), ease_[line]);
    }
    return ease;
  }

  // The share of nodes that have a pair of numbers for each other line with two cells left.
  float share_with_pairs(uint32_t open, uint32_t settled, float unused) const {
    const float pairs = 0.4F * unused * (unused - 1) / spread_;
    const float has_pair = 1 - 1 / (1 + pairs + pairs * pairs / 2);  // near 1 - exp(-pairs)
    float share = 1;
    for (const uint32_t line : start_.shape.lines) {
      share *= factor((__builtin_popcount(line & open) == 2) & ((line & settled) == 0), has_pair);
    }
    return share;
  }

  // Without a branch, which could not be predicted.
  static float factor(bool applies, float value) {
    return 1 + static_cast<float>(applies) * (value - 1);
  }

  const Start& start_;
  float limit_;
  float spread_;
  float ease_[most_lines];
};

}  // namespace bitmask
