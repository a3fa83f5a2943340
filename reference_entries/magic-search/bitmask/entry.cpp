// magic-search-bitmask: the exported search, which checks the givens and picks a method.
#include <puzzlebench/magic_search.h>

#include <algorithm>
#include <vector>

#include "kernels.hpp"
#include "large.hpp"

namespace bitmask {
namespace {

// `seen` is a clear bit for each number from 0 to the largest. No branch asks which cells are
// empty.
bool givens_differ(const Grid& grid, uint64_t* seen) {
  uint64_t repeats = 0;
  for (uint32_t cell = 0; cell < grid.cells(); ++cell) {
    const uint32_t given = grid.givens[cell];
    if (given > grid.cells()) return false;
    const uint64_t bit = uint64_t{given != 0} << given % 64;
    repeats |= seen[given / 64] & bit;
    seen[given / 64] |= bit;
  }
  return repeats == 0;
}

bool givens_are_legal(const Grid& grid) {
  if (uint64_t seen = 0; grid.cells() < 64) return givens_differ(grid, &seen);
  return givens_differ(grid, std::vector<uint64_t>(grid.cells() / 64 + 1).data());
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
  if (!givens_are_legal(grid)) return PB_ILLEGAL;
  if (limit == 0) limit = INT64_MAX;
  Tally tally{limit, std::min(keep, limit), squares};
  if (grid.order >= least_small_order && grid.order <= most_small_order) {
    best_kernels().search_small(shape_of(grid.order), givens, tally);
  } else {
    search_large(grid, tally);
  }
  return std::min(tally.count, limit);
}
