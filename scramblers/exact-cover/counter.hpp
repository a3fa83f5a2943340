#pragma once

// The referee's own count. It shares neither code nor method with the built-in entries.

#include <functional>

#include "scramblers/count.hpp"
#include "scramblers/exact-cover/instance.hpp"

namespace pb::exact_cover {

using Visitor = std::function<void(std::span<const std::uint32_t> options)>;

// Of a legal instance. Stops at `limit` solutions unless that is 0, and gives up after `steps`.
Count count_solutions(const Instance& instance, std::int64_t limit = 0,
                      std::uint64_t steps = UINT64_MAX, const Visitor& visit = nullptr);

}  // namespace pb::exact_cover
