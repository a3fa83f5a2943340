#pragma once

#include <cstdint>

namespace pb::exact_cover {

// The offsets follow, then the items, and the colours if there are any.
struct Arguments {
  std::int64_t limit;
  std::int64_t keep;
  std::uint32_t primary;
  std::uint32_t secondary;
  std::uint32_t options;
  std::uint32_t has_colours;
};

}  // namespace pb::exact_cover
