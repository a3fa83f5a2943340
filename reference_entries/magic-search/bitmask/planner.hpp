// Chooses the cells whose numbers the search will try, so that the rest are forced early.
#pragma once

#include "random.hpp"
#include "symmetry.hpp"

namespace bitmask {

// Each level of the search chooses the number in one cell, which settles some others too.
struct Plan {
  Lattice lattice;  // the multiple of each step is the number that its level chooses
  uint8_t chosen[most_levels];
  uint32_t settled[most_levels];  // includes the chosen cell
  Floors floors;
};

template <typename Isa>
class Planner {
 public:
  Planner(const Shape& shape, const Lattice& lattice, uint32_t open, Group group)
      : shape_(shape), lattice_(lattice), open_(open), group_(group) {}

  // The cells that the steps from `level` on can still change.
  static uint32_t open_cells(const Lattice& lattice, uint32_t level) {
    Cells any{};
    for (uint32_t i = level; i < lattice.step_count; ++i) any |= lattice.steps[i];
    return Isa::nonzero(any & residue_bits) & ((1U << most_cells) - 1);
  }

  // A good plan is several times as fast as a fair one, but a short search cannot pay for finding
  // it. So noisy drafts are made until they have cost a set share of the best one's search.
  const Plan& plan(int64_t limit) {
    Plan* best = &plans_[0];
    Plan* next = &plans_[1];
    draft(*best, 0);
    float least = work_of(*best, limit);
    for (float drafts = 1; drafts * 8000.0F < least && drafts < 2000.0F; ++drafts) {
      draft(*next, 32);
      const float work = work_of(*next, limit);
      if (work >= least) continue;
      least = work;
      Plan* const beaten = best;
      best = next;
      next = beaten;
    }
    return *best;
  }

 private:
  void draft(Plan& plan, uint16_t noise) {
    Elimination<Isa>::copy(lattice_, plan.lattice);
    uint32_t open = open_;
    for (uint32_t level = 0; level < lattice_.step_count; ++level) {
      const uint32_t cell = choose(plan.lattice, level, open, noise);
      Elimination<Isa>::assign(plan.lattice, level, cell);
      plan.chosen[level] = static_cast<uint8_t>(cell);
      plan.settled[level] = open & ~open_cells(plan.lattice, level + 1);
      open ^= plan.settled[level];
    }
    plan.floors.raised = 0;
    if (group_ != identity_only) plan.floors = break_symmetry(shape_, group_, plan.settled);
  }

  // Prefers a cell that settles many others, and then one whose lines are nearly full.
  //
  // Two cells settle each other when the steps are in proportion there. Two random blends of the
  // steps test that for one cell against all the others at once; a rare error only costs time.
  uint32_t choose(const Lattice& lattice, uint32_t level, uint32_t open, uint16_t noise) {
    Cells first{};
    Cells second{};
    Cells any{};
    for (uint32_t i = level; i < lattice.step_count; ++i) {
      const uint32_t blend = random_.next();
      first += lattice.steps[i] * static_cast<uint16_t>(blend);
      second += lattice.steps[i] * static_cast<uint16_t>(blend >> 16);
      any |= lattice.steps[i];
    }
    if (level + 1 == lattice.step_count) return __builtin_ctz(Isa::nonzero(any & 1));

    constexpr uint16_t good_bits = 0xfff;
    Cells partners{};
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      partners += (((first * second[cell] - second * first[cell]) & good_bits) - 1) >> 15;
    }
    Cells score = partners * 24;
    const uint16_t urgency[] = {0, 0, 2, 12, 5, 2};
    for (uint32_t line = 0; line < most_lines; ++line) {
      score += shape_.line_lanes[line] * urgency[__builtin_popcount(shape_.lines[line] & open)];
    }
    constexpr Cells lanes{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12,
                          13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24};
    const Cells hash = (first ^ (lanes * 0x9e37)) * static_cast<uint16_t>(random_.next() | 1);
    score += ((hash >> 8) * noise) >> 8;
    return Isa::largest((score * 32 + lanes) * (any & 1)) % 32;
  }

  // About how many nodes the search will make, if a forced number is any of `spread` at random.
  float work_of(const Plan& plan, int64_t limit) const {
    const float spread = 1.25F * static_cast<float>(shape_.cell_count);
    const float chance = 1 / spread;
    uint32_t open = open_;
    auto unused = static_cast<float>(__builtin_popcount(open));
    uint8_t raised_by[most_cells]{};
    float nodes = 1;
    float surviving = 1;
    float work = 0;
    for (uint32_t level = 0; level < lattice_.step_count; ++level) {
      const uint32_t settled = plan.settled[level];
      nodes *= spread;
      for (int i = __builtin_popcount(settled); i > 0; --i) nodes *= unused-- * chance;
      work += nodes * surviving;
      for (uint32_t rest = settled & plan.floors.raised; rest != 0; rest &= rest - 1) {
        const float rivals = ++raised_by[plan.floors.floor[__builtin_ctz(rest)]];
        nodes *= rivals / (rivals + 1);
      }
      open ^= settled;
      if (open == 0) break;
      const float pairs = unused * (unused - 1) * chance * 0.4F;
      const float has_pair = 1 - 1 / (1 + pairs + pairs * pairs / 2);
      surviving = 1;
      for (const uint32_t line : shape_.lines) {
        const bool tested =
            __builtin_popcount(line & open) == 2 && (line & plan.settled[level + 1]) == 0;
        surviving *= tested ? has_pair : 1;
      }
    }
    const float squares = nodes * static_cast<float>(__builtin_popcount(group_));
    return squares > static_cast<float>(limit) ? work * static_cast<float>(limit) / squares : work;
  }

  const Shape& shape_;
  const Lattice& lattice_;
  uint32_t open_;
  Group group_;
  Random random_;
  Plan plans_[2];
};

}  // namespace bitmask
