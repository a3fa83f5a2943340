#include "descent.hpp"

#include <algorithm>

namespace bitmask {

Descent::Descent(const Grid& grid)
    : grid_(grid),
      route_(plan_route(grid)),
      choices_(route_.size()),
      needs_(grid.lines(), grid.magic_sum()),
      pool_(grid.cells()) {
  for (uint32_t cell = 0; cell < grid.cells(); ++cell) {
    const int64_t given = grid.givens[cell];
    if (given == 0) continue;
    pool_.flip(given);
    grid.for_lines_through(cell, [&](uint32_t line) { needs_[line] -= given; });
  }
  hopeless_ = !every_line_is_in_reach();
  if (!route_.empty()) open(0);
}

bool Descent::search(Tally& tally, int64_t steps) {
  if (hopeless_) return true;
  if (route_.empty()) {
    record(tally);
    return true;
  }
  for (; steps > 0; --steps) {
    Choice& choice = choices_[depth_];
    choice.number = pool_.at_least(choice.number + 1);
    if (choice.number > choice.most) {
      if (depth_ == 0) return true;
      move(--depth_, 1);
    } else if (depth_ + 1 < route_.size()) {
      move(depth_, -1);
      open(++depth_);
    } else {
      record(tally);
      if (tally.count == tally.limit) return true;
    }
  }
  return false;
}

// A line's empty cells can take no less than the smallest unused numbers, nor more than the
// largest. This also checks the full lines, which the route never meets.
bool Descent::every_line_is_in_reach() const {
  for (uint32_t line = 0; line < grid_.lines(); ++line) {
    int64_t low = 0;
    int64_t high = int64_t{grid_.cells()} + 1;
    int64_t least = 0;
    int64_t most = 0;
    for (uint32_t place = 0; place < grid_.order; ++place) {
      if (grid_.givens[grid_.cell_of(line, place)] != 0) continue;
      low = pool_.at_least(low + 1);
      high = pool_.at_most(high - 1);
      least += low;
      most += high;
    }
    if (needs_[line] < least || needs_[line] > most) return false;
  }
  return true;
}

// The same bounds, cheaply: as if the unused numbers had no gaps. In the last cell of a line they
// leave just the number that it needs.
void Descent::open(size_t depth) {
  const Stop& stop = route_[depth];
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
  choices_[depth] = {std::min(least - 1, high), most};
}

// Places the number chosen at this depth, with a `sign` of -1, or lifts it again.
void Descent::move(size_t depth, int64_t sign) {
  const Stop& stop = route_[depth];
  const int64_t number = choices_[depth].number;
  pool_.flip(number);
  for (uint32_t i = 0; i < stop.line_count; ++i) needs_[stop.lines[i]] += sign * number;
}

void Descent::record(Tally& tally) const {
  if (tally.count < tally.keep) {
    uint32_t* square = tally.squares + tally.count * grid_.cells();
    std::copy_n(grid_.givens, grid_.cells(), square);
    for (size_t depth = 0; depth < route_.size(); ++depth) {
      square[route_[depth].cell] = static_cast<uint32_t>(choices_[depth].number);
    }
  }
  ++tally.count;
}

}  // namespace bitmask
