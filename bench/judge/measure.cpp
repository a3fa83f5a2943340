#include "judge/measure.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <exception>
#include <optional>
#include <string>

namespace pb {
namespace {

// One registered benchmark serves every measurement, and is its own reporter.
class Driver final : public benchmark::BenchmarkReporter {
 public:
  Driver() {
    // Flags outrank the BENCHMARK_* variables that a CI job may have set for other purposes.
    std::array<std::string, 4> flags{"bench", "--benchmark_list_tests=false",
                                     "--benchmark_out=", "--benchmark_min_warmup_time=0"};
    std::array<char*, flags.size() + 1> argv{flags[0].data(), flags[1].data(), flags[2].data(),
                                             flags[3].data()};
    int argc = flags.size();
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

}  // namespace pb
