#pragma once

#include <cstdint>

namespace pb::magic_search {

// The givens follow.
struct Arguments {
  std::int64_t limit;
  std::int64_t keep;
  std::int32_t order;
  std::uint32_t cells;
};

}  // namespace pb::magic_search
