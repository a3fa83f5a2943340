#pragma once

#include <cstdint>

namespace pb {

// What a referee's own search found.
struct Count {
  std::int64_t found = 0;
  bool settled = true;  // if not, it ran out of steps, and there may be more

  bool operator==(const Count&) const = default;
};

}  // namespace pb
