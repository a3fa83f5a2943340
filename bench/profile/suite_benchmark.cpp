#include "profile/suite_benchmark.hpp"

#include <benchmark/benchmark.h>

#include <cmath>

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

class TotalReporter final : public benchmark::JSONReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      total.cases += static_cast<std::uint64_t>(run.counters.at("cases").value);
      total.time += Seconds(run.real_accumulated_time);
    }
    JSONReporter::ReportRuns(runs);
  }

  BenchmarkTotal total;
};

class SliceRunner {
 public:
  SliceRunner(const Context& context, Session& session, std::uint64_t most_cases)
      : context_(context), session_(session), cases_left_(most_cases) {}

  // Doubles the slice until the clocks' own cost is lost in it. Returns the wall time of one.
  Seconds lengthen_slice() {
    constexpr Seconds long_enough{0.005};
    for (;; slice_ *= 2) {
      const Wall::time_point start = Wall::now();
      run(Purpose::calibration, slice_);
      const Seconds took = Wall::now() - start;
      if (took > long_enough || 2 * slice_ > context_.traits.largest_slice) return took;
    }
  }

  [[nodiscard]] std::size_t slice() const { return slice_; }

  // An exception must not pass through the library, and SkipWithError can crash it.
  void measure(benchmark::State& state, CallWatcher& watcher) {
    watcher = [&](bool starts) { starts ? state.ResumeTiming() : state.PauseTiming(); };
    std::map<std::string, Mean> means;
    double cases = 0;
    while (state.KeepRunning()) {
      state.PauseTiming();
      try {
        const std::size_t count = thrown ? 0 : std::min<std::uint64_t>(slice_, cases_left_);
        const CheckResult checked = count == 0 ? CheckResult{} : run(Purpose::timed, count);
        cases_left_ -= count;
        cases += static_cast<double>(count);
        for (const auto& [key, figure] : checked.figures) means[key] += figure;
        for (const auto& [family, ns] : checked.family_ns) means["ns " + family] += ns;
      } catch (...) {
        thrown = std::current_exception();
      }
      state.ResumeTiming();
    }
    watcher = [](bool /*starts*/) {};
    state.counters["cases"] = cases;
    state.counters["cases_per_second"] = {cases, benchmark::Counter::kIsRate};
    for (const auto& [name, mean] : means) state.counters.try_emplace(name, mean.value());
  }

  std::exception_ptr thrown;

 private:
  CheckResult run(Purpose purpose, std::size_t count) {
    const Batch batch = Batch::drawn(context_, {context_.seed, purpose, round_++, 0}, count);
    return session_.run(batch, {0, count}, CheckMode::timed).checked;
  }

  const Context& context_;
  Session& session_;
  std::uint64_t cases_left_;
  std::size_t slice_ = context_.traits.cases_per_cycle;
  std::uint32_t round_ = 0;
};

}  // namespace

// The library keeps what is registered, which the analyser cannot see.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)
BenchmarkTotal benchmark_suite(const Context& context, Session& session, CallWatcher& watcher,
                               const BenchmarkRequest& request) {
  constexpr double most_repetitions = 5;
  SliceRunner runner(context, session, request.cases.value_or(UINT64_MAX));
  const Seconds slice_time = runner.lengthen_slice();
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
  TotalReporter reporter;
  reporter.SetOutputStream(request.json != nullptr ? request.json : &nowhere);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  if (runner.thrown) std::rethrow_exception(runner.thrown);
  return reporter.total;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace pb
