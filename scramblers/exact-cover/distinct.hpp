#pragma once

#include "scramblers/exact-cover/polyomino.hpp"

namespace pb::exact_cover {

// Given the number of all its solutions: how many are left if those that differ by a rotation or a
// reflection of the board count as one. Nothing if that takes more than so many steps.
std::optional<std::int64_t> distinct_solutions(const Packing& packing, std::int64_t all,
                                               std::uint64_t steps);

}  // namespace pb::exact_cover
