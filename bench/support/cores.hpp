#pragma once

#include <vector>

namespace pb {

// Those that this process could use at the first call, which comes before any pinning.
const std::vector<int>& allowed_cores();

inline std::size_t usable_core_count() { return allowed_cores().size(); }

}  // namespace pb
