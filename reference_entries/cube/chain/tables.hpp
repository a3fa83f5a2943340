// The generated tables, as the solver sees them.
#pragma once

#include "stages.hpp"

extern "C" [[gnu::visibility("hidden")]] const chain::Tables chain_tables;

namespace chain {

// Reads every page of the tables, so that no solve takes a page fault.
void page_in_tables();

// Prefetches the next few lines of an endless round of the tables. Called once in each solve, it
// brings back what another process has evicted within 900 solves. Look-ups alone would go on
// meeting cold lines for thousands.
inline void keep_tables_warm() {
  constexpr std::size_t lines_per_call = 3;
  constexpr std::size_t line_count = sizeof(Tables) / sizeof(Step);
  static std::size_t next = 0;
  const std::size_t first = std::min(next, line_count - lines_per_call);
  next = next + lines_per_call < line_count ? next + lines_per_call : 0;
  const char* const bytes = reinterpret_cast<const char*>(&chain_tables) + first * sizeof(Step);
#pragma GCC unroll 3
  for (std::size_t i = 0; i < lines_per_call; ++i)
    __builtin_prefetch(bytes + i * sizeof(Step), 0, 2);
}

}  // namespace chain
