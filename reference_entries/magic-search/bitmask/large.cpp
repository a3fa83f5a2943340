#include "large.hpp"

#include <algorithm>
#include <optional>

#include "descent.hpp"
#include "repair.hpp"

namespace bitmask {
namespace {

// The local search remembers every square that it finds.
constexpr int64_t most_repairs = 1 << 20;

// Enough for nearly every loose grid of order 6, which is the order that needs the most.
constexpr int64_t first_moves = 4000;

}  // namespace

// Only the complete search can end the race below the limit. The local search starts afresh in each
// turn, so an unlucky start cannot hold it up, and the turns grow in case it needs longer.
void search_large(const Grid& grid, Tally& tally) {
  const int64_t empty = std::count(grid.givens, grid.givens + grid.cells(), 0);
  // With so few empty cells, the lines force most of them and the complete search is brief.
  const bool tight = empty <= 3 * grid.order + 1;
  if (tight || tally.limit > most_repairs || grid.order > Repair::most_order) {
    Descent(grid).search(tally, INT64_MAX);
    return;
  }
  Repair repair(grid);
  std::optional<Descent> descent;
  const int64_t steps_per_move = 2 + empty / 32;  // for about equal times
  for (int64_t moves = first_moves + empty;; moves += moves / 4) {
    if (repair.search(tally, moves)) return;
    if (!descent) descent.emplace(grid);
    if (descent->search(tally, moves * steps_per_move)) return;
  }
}

}  // namespace bitmask
