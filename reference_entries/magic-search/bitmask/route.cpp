#include "route.hpp"

#include <utility>

namespace bitmask {
namespace {

class Router {
 public:
  explicit Router(const Grid& grid) : grid_(grid), empty_(grid.lines()), open_(grid.cells()) {
    for (uint32_t cell = 0; cell < grid.cells(); ++cell) {
      if (grid.givens[cell] != 0) continue;
      open_[cell] = 1;
      grid.for_lines_through(cell, [&](uint32_t line) { ++empty_[line]; });
    }
    route_.reserve(grid.cells());
  }

  std::vector<Stop> plan() && {
    for (uint32_t line = shortest_line(); empty_[line] != 0; line = shortest_line()) {
      visit(busiest_cell(line));
    }
    return std::move(route_);
  }

 private:
  // A diagonal gets a head start: it crosses every row and column, so it brings them all nearer to
  // being forced.
  uint32_t shortest_line() const {
    uint32_t best = 0;
    uint32_t least = UINT32_MAX;
    for (uint32_t line = 0; line < grid_.lines(); ++line) {
      const uint32_t empty = empty_[line];
      const uint32_t length = empty == 1 ? 0 : empty + (grid_.is_diagonal(line) ? 0 : 1);
      if (empty == 0 || length > least) continue;
      best = line;
      least = length;
    }
    return best;
  }

  // The cell whose other lines are nearest to full.
  uint32_t busiest_cell(uint32_t line) const {
    uint32_t best = 0;
    float most = 0;
    for (uint32_t place = 0; place < grid_.order; ++place) {
      const uint32_t cell = grid_.cell_of(line, place);
      if (open_[cell] == 0) continue;
      float urgency = 0;
      grid_.for_lines_through(
          cell, [&](uint32_t other) { urgency += 1 / static_cast<float>(empty_[other]); });
      if (urgency <= most) continue;
      best = cell;
      most = urgency;
    }
    return best;
  }

  void visit(uint32_t cell) {
    Stop& stop = route_.emplace_back();
    stop.cell = cell;
    open_[cell] = 0;
    grid_.for_lines_through(cell, [&](uint32_t line) {
      stop.lines[stop.line_count] = line;
      stop.later[stop.line_count++] = --empty_[line];
    });
  }

  Grid grid_;
  std::vector<uint32_t> empty_;  // by line
  std::vector<uint8_t> open_;    // by cell
  std::vector<Stop> route_;
};

}  // namespace

std::vector<Stop> plan_route(const Grid& grid) { return Router(grid).plan(); }

}  // namespace bitmask
