#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "challenges/challenge.hpp"
#include "judge/executor.hpp"

namespace pb {

constexpr std::uint32_t default_rounds = 60;

// Shell commands that show a failure again.
struct Reproducer {
  std::function<std::string(const Entrant&, const CaseText&)> one_case;
  std::function<std::string(const Entrant&, bool timed)> whole_run;
};

// Everything that judging one board depends on.
struct Context {
  const Workload& workload;
  Workload::Traits traits = workload.traits();
  Launcher launch;

  std::uint64_t seed = 0;
  std::uint32_t rounds = default_rounds;  // 0 checks, and times nothing
  Clock clock = Clock::all_in;
  std::optional<std::string> reference;

  Seconds time_limit{};
  std::uint64_t memory_budget = 0;  // for all live runners together
  std::optional<int> core;          // that the judge is pinned to

  Reproducer reproducer;
  std::function<void(std::string_view task, double fraction)> progress = [](auto, auto) {};
};

}  // namespace pb
