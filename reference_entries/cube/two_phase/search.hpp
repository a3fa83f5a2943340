#pragma once

#include <chrono>

#include "tables.hpp"

namespace two_phase {

// Solves a legal cube in at most 20 face turns, and in the fewest if 10 are enough. It reads no
// clock. With `spare_time`, it instead gives the shortest solution that it finds in that time.
Sequence search(const Tables& tables, const Cube& cube, std::chrono::nanoseconds spare_time = {});

}  // namespace two_phase
