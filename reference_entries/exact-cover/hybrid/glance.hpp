// A plain search on bitsets, for problems that are over before the others could set up their
// tables.
#pragma once

#include <puzzlebench/exact_cover.h>

#include <cstdint>
#include <optional>

namespace hybrid {

// Means what SolveExactCover means. It gives nothing if the input is large, coloured or illegal, or
// as soon as the search shows that it will be long.
std::optional<int64_t> glance(const ExactCover& input, int64_t limit, uint32_t* solutions,
                              int64_t keep);

}  // namespace hybrid
