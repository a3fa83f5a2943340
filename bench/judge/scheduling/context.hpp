#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "judge/launching/executor.hpp"
#include "judge/scheduling/budget.hpp"
#include "record/record.hpp"
#include "workload/workload.hpp"

namespace pb {

constexpr std::uint32_t default_rounds = 60;

// Shell commands that show a failure again.
struct Reproducer {
  std::function<std::string(const Entrant&, const CaseText&)> one_case;
  std::function<std::string(const Entrant&, bool timed)> whole_run;
};

// Which of a run's rounds this machine has: every `step`th, from `first` on.
struct RoundSubset {
  std::uint32_t first = 0;
  std::uint32_t step = 1;

  // The run's own number for one of them.
  [[nodiscard]] std::uint32_t number_of(std::uint32_t own) const { return first + own * step; }
  [[nodiscard]] std::uint32_t rounds_in(std::uint32_t all) const {
    return (all + step - 1 - first) / step;
  }
};

// Everything that judging one board depends on.
struct Context {
  const Workload& workload;
  Workload::Traits traits = workload.traits();
  Launcher launch;

  std::uint64_t seed = 0;
  std::uint32_t rounds = default_rounds;  // of its subset; 0 checks, and times nothing
  RoundSubset subset;
  std::string clock{all_in_clock};
  std::optional<std::string> reference;

  Seconds time_limit{};
  std::shared_ptr<Budget> budget;   // null if the package has none
  std::uint64_t memory_budget = 0;  // for all live runners together
  std::optional<int> core;          // that the judge is pinned to

  // Adds what the caller knows of the entries, before they are ranked.
  std::function<void(Board&)> annotate = [](Board&) {};

  Reproducer reproducer;
  std::function<void(std::string_view task, double fraction)> progress = [](auto, auto) {};

  // What the judge's own clock makes of a run.
  [[nodiscard]] Nanoseconds time_of(const Timing& timing) const {
    return traits.mode.threads > 1 ? timing.wall : timing.cpu;
  }
};

}  // namespace pb
