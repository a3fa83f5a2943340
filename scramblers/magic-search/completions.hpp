#pragma once

// The referee's own search for magic squares. It shares no code with the built-in entries.

#include <vector>

#include "scramblers/count.hpp"
#include "scramblers/random.hpp"

namespace pb::magic_search {

// Row by row, with 0 for an empty cell.
using Cells = std::vector<std::uint32_t>;

// It leaves larger squares uncounted.
constexpr std::size_t largest_counted_order = 7;

// The givens must be legal. Stops at `limit` squares unless that is 0, and gives up after `steps`.
Count count_completions(std::size_t order, const Cells& givens, std::int64_t limit = 0,
                        std::uint64_t steps = UINT64_MAX);

// Any square can come, though not with equal chances. The order is 1, or 3 to 7.
Cells random_square(std::size_t order, Random& random);

// The same with all but `givens` of its cells emptied.
Cells partly_erased(Cells square, std::size_t givens, Random& random);

}  // namespace pb::magic_search
