#pragma once

#include <cstdint>

#if !defined(__x86_64__)
#include <chrono>
#endif

namespace pb::wire {

// The cheapest clock that can time a few nanoseconds; the runner measures how long a tick is. The
// fences keep the work on each side of a reading from overlapping it.
inline std::uint64_t ticks() {
#if defined(__x86_64__)
  __builtin_ia32_lfence();
  const std::uint64_t now = __builtin_ia32_rdtsc();
  __builtin_ia32_lfence();
  return now;
#else
  return std::chrono::steady_clock::now().time_since_epoch().count();
#endif
}

}  // namespace pb::wire
