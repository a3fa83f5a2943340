#pragma once

#include <chrono>

#include "tables.hpp"

namespace two_phase {

struct SpareTime {
  std::chrono::nanoseconds length{};
  bool is_firm = false;
};

// Solves a legal cube in at most 20 face turns, and in the fewest if 10 are enough. The clock
// matters only if it has time to spare for a shorter solution. If that time is firm, it gives the
// shortest that it finds by then, however long that is.
Sequence search(const Tables& tables, const Cube& cube, SpareTime spare_time = {});

}  // namespace two_phase
