// Chooses the cells whose numbers the search will try, so that the rest are forced early.
#pragma once

#include "forecast.hpp"
#include "random.hpp"

namespace bitmask {

template <typename Isa>
class Planner {
 public:
  explicit Planner(const Start& start) : start_(start) {}

  // A good plan is faster than a fair one, but a short search cannot pay for finding it. So noisy
  // drafts are made until they have cost about a tenth of the best one's search.
  const Plan& plan(int64_t limit) {
    constexpr uint32_t most_levels_unrivalled = 6;
    constexpr float nodes_per_draft = 10'000;
    constexpr uint32_t most_drafts = 100;  // more would only find the forecast's own errors

    Plan* best = &plans_[0];
    Plan* next = &plans_[1];
    draft(*best, 0);
    if (start_.lattice.step_count <= most_levels_unrivalled) return *best;
    const Forecast<Isa> forecast(start_, limit);
    float least = forecast.nodes(*best);
    for (uint32_t drafts = 1; drafts < most_drafts; ++drafts) {
      if (static_cast<float>(drafts) * nodes_per_draft > least) break;
      draft(*next, noise_score);
      const float nodes = forecast.nodes(*next);
      if (nodes >= least) continue;
      least = nodes;
      Plan* const beaten = best;
      best = next;
      next = beaten;
    }
    return *best;
  }

 private:
  // A cell scores for each cell that it settles, and for each of its lines by its open cells.
  static constexpr uint16_t partner_score = 24;
  static constexpr uint16_t line_score[] = {0, 0, 0, 12, 8, 5};
  static constexpr uint16_t noise_score = 32;

  void draft(Plan& plan, uint16_t noise) {
    Elimination<Isa>::copy(start_.lattice, plan.lattice);
    uint32_t open = start_.open;
    for (uint32_t level = 0; open != 0; ++level) {
      const uint32_t cell = choose(plan.lattice, level, open, noise);
      Elimination<Isa>::assign(plan.lattice, level, cell);
      plan.chosen[level] = static_cast<uint8_t>(cell);
      plan.settled[level] = open & ~Elimination<Isa>::open_cells(plan.lattice, level + 1);
      open ^= plan.settled[level];
    }
    plan.floors = break_symmetry(start_.shape, start_.group, plan.settled);
  }

  // Two cells settle each other when the steps are in proportion there. Two random blends of the
  // steps test that for one cell against all the others at once; a rare error only costs time.
  // The choice must be odd in some step. Some cell always is, as no step is twice another grid.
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

    Cells partners{};
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      const Cells cross = (first * second[cell] - second * first[cell]) & unspoilt_bits;
      partners += (cross - 1) >> 15;
    }
    Cells score = partners * partner_score;
    const Shape& shape = start_.shape;
    for (uint32_t line = 0; line < most_lines; ++line) {
      score += shape.line_lanes[line] * line_score[__builtin_popcount(shape.lines[line] & open)];
    }
    constexpr Cells lanes{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12,
                          13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24};
    const Cells hash = (first ^ (lanes * 0x1e37)) * static_cast<uint16_t>(random_.next() | 1);
    score += ((hash >> 8) * noise) >> 8;
    return Isa::largest((score * 32 + lanes) * (any & 1)) % 32;
  }

  const Start& start_;
  Random random_;
  Plan plans_[2];
};

}  // namespace bitmask
