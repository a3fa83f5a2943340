#include "descent.hpp"

#include <algorithm>
#include <cmath>

#include "pool.hpp"
#include "random.hpp"
#include "route.hpp"

namespace bitmask {
namespace {

template <typename Pool>
class Descent {
 public:
  explicit Descent(const Grid& grid)
      : grid_(grid),
        route_(plan_route(grid)),
        choices_(route_.size()),
        needs_(grid.lines(), grid.magic_sum()),
        pool_(grid.cells()),
        pool_sum_(grid.magic_sum() * grid.order) {
    for (uint32_t cell = 0; cell < grid.cells(); ++cell) {
      const int64_t given = grid.givens[cell];
      if (given == 0) continue;
      pool_.flip(given);
      pool_sum_ -= given;
      grid.for_lines_through(cell, [&](uint32_t line) { needs_[line] -= given; });
    }
  }

  void search(Tally& tally) {
    if (!every_line_is_in_reach()) return;
    if (route_.empty()) return record(tally);
    if (tally.limit == INT64_MAX) {
      run(tally, INT64_MAX);
      return;
    }
    const auto probe = static_cast<int64_t>(route_.size() * 8);
    for (int64_t probes = 8;; probes *= 2) {
      for (int64_t i = 0; i < probes; ++i) {
        if (run(tally, probe)) return;
      }
      if (run(tally, probes * probe)) return;
    }
  }

 private:
  // The numbers from `least` to `most` are tried outwards from `target`.
  struct Choice {
    int64_t least, most, target;
    int64_t below, above;  // the nearest unused numbers that are yet to be tried
    int64_t number;
  };

  // A line's empty cells can take no less than the smallest unused numbers, nor more than the
  // largest. This also checks the full lines, which the route never meets.
  bool every_line_is_in_reach() const {
    for (uint32_t line = 0; line < grid_.lines(); ++line) {
      int64_t low = 0;
      int64_t high = int64_t{grid_.cells()} + 1;
      int64_t least = 0;
      int64_t most = 0;
      for (uint32_t place = 0; place < grid_.order; ++place) {
        if (grid_.givens[grid_.cell_of(line, place)] != 0) continue;
        least += low = pool_.at_least(low + 1);
        most += high = pool_.at_most(high - 1);
      }
      if (needs_[line] < least || needs_[line] > most) return false;
    }
    return true;
  }

  // Counts from nothing. Returns false if it gave up, after `patience` steps without a square.
  bool run(Tally& tally, int64_t patience) {
    tally.count = 0;
    size_t depth = 0;
    open(0);
    for (int64_t steps = 0; steps < patience; ++steps) {
      if (!advance(choices_[depth])) {
        if (depth == 0) return true;
        lift(--depth);
      } else if (depth + 1 < route_.size()) {
        place(depth);
        open(++depth);
      } else {
        record(tally);
        if (tally.count == tally.limit) return true;
        steps = 0;
      }
    }
    while (depth > 0) lift(--depth);
    return false;
  }

  void open(size_t depth) {
    const Stop& stop = route_[depth];
    Choice& choice = choices_[depth];
    const int64_t low = pool_.at_least(1);
    const int64_t high = pool_.at_most(grid_.cells());
    int64_t least = low;
    int64_t most = high;
    for (uint32_t i = 0; i < stop.line_count; ++i) {
      const int64_t later = stop.later[i];
      const int64_t stagger = later * (later - 1) / 2;
      least = std::max(least, needs_[stop.lines[i]] - later * high + stagger);
      most = std::min(most, needs_[stop.lines[i]] - later * low - stagger);
    }
    if (least > most) {
      choice = {.least = 1, .most = 0, .target = 0, .below = 0, .above = 1, .number = 0};
      return;
    }
    const int64_t target = least == most ? least : std::clamp(aim(depth, high - low), least, most);
    choice = {least, most, target, pool_.at_most(target), pool_.at_least(target + 1), 0};
  }

  int64_t aim(size_t depth, int64_t spread) {
    const Stop& stop = route_[depth];
    const float mean = float(pool_sum_) / float(route_.size() - depth);
    float pull = 0;
    float stiffness = 1;
    for (uint32_t i = 0; i < stop.line_count; ++i) {
      const auto later = float(stop.later[i]);
      pull += (float(needs_[stop.lines[i]]) - (later + 1) * mean) / later;
      stiffness += 1 / later;
    }
    const float noise = float(int32_t(random_.next())) * 0x1p-31F * float(spread);
    const float x = 2 * pull / stiffness + 0.1F * noise;
    return int64_t(mean + 0.5F + x + std::copysign(0.2F * float(spread), x));
  }

  bool advance(Choice& choice) const {
    const bool can_fall = choice.below >= choice.least;
    const bool can_rise = choice.above <= choice.most;
    if (can_fall && (!can_rise || choice.below + choice.above >= 2 * choice.target)) {
      choice.number = choice.below;
      choice.below = pool_.at_most(choice.below - 1);
    } else if (can_rise) {
      choice.number = choice.above;
      choice.above = pool_.at_least(choice.above + 1);
    }
    return can_fall || can_rise;
  }

  void place(size_t depth) { move(depth, -choices_[depth].number); }
  void lift(size_t depth) { move(depth, choices_[depth].number); }

  void move(size_t depth, int64_t change) {
    const Stop& stop = route_[depth];
    pool_.flip(choices_[depth].number);
    pool_sum_ += change;
    for (uint32_t i = 0; i < stop.line_count; ++i) needs_[stop.lines[i]] += change;
  }

  void record(Tally& tally) const {
    if (tally.count < tally.keep) {
      uint32_t* square = tally.squares + tally.count * grid_.cells();
      std::copy_n(grid_.givens, grid_.cells(), square);
      for (size_t depth = 0; depth < route_.size(); ++depth) {
        square[route_[depth].cell] = static_cast<uint32_t>(choices_[depth].number);
      }
    }
    ++tally.count;
  }

  Grid grid_;
  std::vector<Stop> route_;
  std::vector<Choice> choices_;  // parallel to the route
  std::vector<int64_t> needs_;   // what the empty cells of each line must add up to
  Pool pool_;
  int64_t pool_sum_;
  Random random_;
};

}  // namespace

void search_depth_first(const Grid& grid, Tally& tally) {
  if (grid.cells() <= NarrowPool::capacity) return Descent<NarrowPool>(grid).search(tally);
  Descent<WidePool>(grid).search(tally);
}

}  // namespace bitmask
