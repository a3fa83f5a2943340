#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "judge/launching/executor.hpp"
#include "judge/scheduling/budget.hpp"
#include "record/record.hpp"
#include "workload/workload.hpp"

namespace pb {

class GradedCases;

// For a run that cannot stop by itself, or that will be held against another.
constexpr std::uint32_t usual_fixed_rounds = 60;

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

  // Of its subset. 0 checks, and times nothing. Nothing means until the places are known.
  std::optional<std::uint32_t> rounds;
  std::optional<Seconds> rounds_budget;  // for that; nothing means one that suits the board
  std::optional<double> gate_percent;    // if the rounds must also decide a regression gate
  const Board* earlier = nullptr;        // the like board to go on from
  RoundSubset subset;
  std::string clock{all_in_clock};
  std::optional<std::string> reference;
  std::optional<Rubric> rubric;
  const GradedCases* graded_cases = nullptr;  // if it has that

  Seconds time_limit{};
  Seconds setup_limit{};
  std::shared_ptr<Budget> budget;   // null if the package has none
  std::uint64_t memory_budget = 0;  // for all live runners together
  std::optional<int> core;          // that the judge is pinned to

  // Adds what the caller knows of the entries, before they are ranked.
  std::function<void(Board&)> annotate = [](Board&) {};

  // Takes the board so far if the judge is interrupted, and as the work goes on if it
  // `saves_often`.
  std::function<void(Board)> save = [](const Board&) {};
  bool saves_often = false;

  // "solver.c:12", for the stack of an entrant that died.
  std::function<std::optional<std::string>(const Entrant&, std::span<const std::uint64_t>)>
      source_line = [](auto&, auto) { return std::nullopt; };

  Reproducer reproducer;
  std::function<void(std::string_view task, double fraction)> progress = [](auto, auto) {};

  // What the judge's own clock makes of a run.
  [[nodiscard]] Nanoseconds time_of(const Timing& timing) const {
    return traits.mode.threads > 1 ? timing.wall : timing.cpu;
  }
};

}  // namespace pb
