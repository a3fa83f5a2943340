#include "profile/suite_benchmark.hpp"

#include <benchmark/benchmark.h>

#include <cmath>

#include "judge/scheduling/plan.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

// The library takes its settings from V and BENCHMARK_*, which a CI job may have set for other
// purposes. It reads them, and complains of them, before main. Only .preinit_array comes earlier,
// and there unsetenv does not work yet.
void hide_variables(int /*argc*/, char** /*argv*/, char** variables) {
  static std::array placeholder = std::to_array("BENCHMARK=");
  for (; *variables != nullptr; ++variables) {
    const std::string_view variable = *variables;
    if (variable.starts_with("BENCHMARK_") || variable.starts_with("V="))
      *variables = placeholder.data();
  }
}

[[gnu::section(".preinit_array"), gnu::used]] constexpr auto* before_libraries = &hide_variables;

// Its slices and warm-ups are those that the entry would get on a board.
class SliceRunner {
 public:
  SliceRunner(const Context& context, Session& session, std::uint64_t most_cases)
      : context_(context), session_(session), cases_left_(most_cases) {
    const Pace pace = calibrate(context, session, {});
    turns_ = plan_turns({&pace, 1}, context.traits, passes_in_a_round, 0).front();
  }

  // The wall time of one, with the referee's work.
  Seconds try_slice() {
    const Wall::time_point start = Wall::now();
    run(Purpose::first_warm_up, turns_.warm_up);
    run(Purpose::calibration, turns_.slice);
    return Wall::now() - start;
  }

  [[nodiscard]] std::size_t slice() const { return turns_.slice; }

  // As on a board, it is the median over rounds of a few slices.
  [[nodiscard]] BenchmarkTotal total() const {
    std::vector<double> means;
    for (std::size_t first = 0; first < case_ns_.size(); first += turns_.passes) {
      Mean mean;
      for (std::size_t i = first; i < std::min(first + turns_.passes, case_ns_.size()); ++i)
        mean.add(case_ns_[i]);
      means.push_back(mean.value());
    }
    return {cases_, Nanoseconds(median(means))};
  }

  // An exception must not pass through the library, and SkipWithError can crash it.
  void measure(benchmark::State& state, CallWatcher& watcher) {
    bool is_timed = false;
    watcher = [&](bool starts) {
      if (is_timed) starts ? state.ResumeTiming() : state.PauseTiming();
    };
    std::map<std::string, Mean> means;
    const std::uint64_t cases_before = cases_;
    while (state.KeepRunning()) {
      state.PauseTiming();
      try {
        const std::size_t count = thrown ? 0 : std::min<std::uint64_t>(slice(), cases_left_);
        is_timed = false;
        if (count > 0) run(Purpose::warm_up, turns_.warm_up);
        is_timed = true;
        const Outcome outcome = run(Purpose::timed, count);
        cases_left_ -= count;
        cases_ += count;
        if (count > 0)
          case_ns_.push_back(context_.time_of(outcome.timing).count() / static_cast<double>(count));
        for (const auto& [key, figure] : outcome.checked.figures) means[key] += figure;
        for (const auto& [family, ns] : outcome.checked.family_ns) means["ns " + family] += ns;
      } catch (...) {
        thrown = std::current_exception();
      }
      state.ResumeTiming();
    }
    watcher = [](bool /*starts*/) {};
    const auto cases = static_cast<double>(cases_ - cases_before);
    state.counters["cases"] = cases;
    state.counters["cases_per_second"] = {cases, benchmark::Counter::kIsRate};
    for (const auto& [name, mean] : means) state.counters.try_emplace(name, mean.value());
  }

  std::exception_ptr thrown;

 private:
  Outcome run(Purpose purpose, std::size_t count) {
    if (count == 0) return {};
    const Batch batch = Batch::drawn(context_, {context_.seed, purpose, round_++, 0}, count);
    return session_.run(batch, {0, count}, CheckMode::timed);
  }

  const Context& context_;
  Session& session_;
  std::uint64_t cases_left_;
  std::uint64_t cases_ = 0;
  std::vector<double> case_ns_;
  Turns turns_;
  std::uint32_t round_ = 0;
};

}  // namespace

// The library keeps what is registered, which the analyser cannot see.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)
BenchmarkTotal benchmark_suite(const Context& context, Session& session, CallWatcher& watcher,
                               const BenchmarkRequest& request) {
  constexpr double most_repetitions = 5;
  SliceRunner runner(context, session, request.cases.value_or(UINT64_MAX));
  const Seconds slice_time = runner.try_slice();
  const double slices = std::ceil(std::max(
      1.0, request.cases ? static_cast<double>(*request.cases) / static_cast<double>(runner.slice())
                         : request.duration / slice_time));
  const double repetitions = request.cases ? 1 : std::min(slices, most_repetitions);

  std::string program = "bench";
  std::array<char*, 2> argv{program.data()};
  int argc = 1;
  benchmark::Initialize(&argc, argv.data());
  benchmark::RegisterBenchmark(request.name.c_str(),
                               [&](benchmark::State& state) { runner.measure(state, watcher); })
      ->Iterations(static_cast<std::int64_t>(std::min(slices / repetitions, 1e15)))
      ->Repetitions(static_cast<int>(repetitions));
  std::ostream nowhere(nullptr);
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(request.json != nullptr ? request.json : &nowhere);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  if (runner.thrown) std::rethrow_exception(runner.thrown);
  return runner.total();
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace pb
