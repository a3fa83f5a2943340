#pragma once

// One entry on one suite, as a Google Benchmark. The library reads the clocks around each slice,
// repeats the measurement, works out its mean, median and spread, and writes its own JSON.

#include <ostream>

#include "judge/scheduling/session.hpp"
#include "profile/in_process.hpp"

namespace pb {

struct BenchmarkRequest {
  std::string name;
  std::optional<std::uint64_t> cases;  // exactly so many, in one repetition
  Seconds duration;                    // or else about so long, the referee's work included
  std::ostream* json = nullptr;
};

struct BenchmarkTotal {
  std::uint64_t cases = 0;
  Nanoseconds each{};
};

// `watcher` is that of the session's launcher. Throws what the session throws.
BenchmarkTotal benchmark_suite(const Context& context, Session& session, CallWatcher& watcher,
                               const BenchmarkRequest& request);

}  // namespace pb
