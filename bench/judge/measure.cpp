#include "judge/measure.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace pb {
namespace {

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

// The library keeps what is registered, which the analyser cannot see.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)

// One registered benchmark serves every measurement, and is its own reporter.
class Driver final : public benchmark::BenchmarkReporter {
 public:
  Driver() {
    std::string name = "bench";
    std::array<char*, 2> argv{name.data()};
    int argc = 1;
    benchmark::Initialize(&argc, argv.data());
    benchmark::RegisterBenchmark("slice", iterate)->UseManualTime()->Iterations(1)->Repetitions(1);
  }

  static Driver& instance() {
    static Driver driver;
    return driver;
  }

  Nanoseconds run(const std::function<Nanoseconds()>& body) {
    body_ = &body;
    thrown_ = nullptr;
    reported_.reset();
    benchmark::RunSpecifiedBenchmarks(this, "slice");
    if (thrown_) std::rethrow_exception(thrown_);
    return reported_.value();
  }

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    if (!runs.empty()) reported_ = Seconds(runs.front().real_accumulated_time);
  }

 private:
  // An exception must not pass through the library, and SkipWithError can crash it.
  static void iterate(benchmark::State& state) {
    Driver& driver = instance();
    while (state.KeepRunning()) {
      try {
        state.SetIterationTime(Seconds((*driver.body_)()).count());
      } catch (...) {
        driver.thrown_ = std::current_exception();
      }
    }
  }

  const std::function<Nanoseconds()>* body_ = nullptr;
  std::exception_ptr thrown_;
  std::optional<Nanoseconds> reported_;
};

}  // namespace

Nanoseconds measure(const std::function<Nanoseconds()>& body) {
  return Driver::instance().run(body);
}

// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace pb
