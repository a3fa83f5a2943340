// magic-search-bitmask: the exported search, which checks the givens and picks a method.
#include <puzzlebench/magic_search.h>

#include <algorithm>

#include "descent.hpp"
#include "pool.hpp"

namespace bitmask {
namespace {

template <typename Pool>
bool givens_are_legal(const Grid& grid) {
  Pool unused(grid.cells());
  for (uint32_t cell = 0; cell < grid.cells(); ++cell) {
    const uint32_t given = grid.givens[cell];
    if (given == 0) continue;
    if (given > grid.cells() || unused.at_least(given) != given) return false;
    unused.flip(given);
  }
  return true;
}

}  // namespace
}  // namespace bitmask

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT int64_t FindMagicSquares(int32_t order, const uint32_t* givens, int64_t limit,
                                   uint32_t* squares, int64_t keep) {
  using namespace bitmask;
  if (order < 1) return PB_ILLEGAL;
  const Grid grid{static_cast<uint32_t>(order), givens};
  if (!givens_are_legal<WidePool>(grid)) return PB_ILLEGAL;
  if (limit == 0) limit = INT64_MAX;
  Tally tally{limit, std::min(keep, limit), squares};
  search_depth_first(grid, tally);
  return tally.count;
}
