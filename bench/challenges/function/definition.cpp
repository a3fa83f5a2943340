#include "challenges/function/definition.hpp"

#include <algorithm>

#include "challenges/function/call_cases.hpp"
#include "challenges/function/workload.hpp"
#include "support/errors.hpp"

namespace pb {
namespace {

class FunctionChallenge final : public Challenge {
 public:
  explicit FunctionChallenge(Definition definition)
      : definition_(std::move(definition)),
        facts_{.name = definition_.name,
               .summary = definition_.summary,
               .functions = {definition_.function},
               .tuned_entry = definition_.tuned_entry,
               .is_search = definition_.is_search,
               .settings = definition_.settings} {
    for (const CallSuite& suite : definition_.suites) {
      facts_.suites.push_back({suite.name, suite.summary});
    }
  }

  [[nodiscard]] const Facts& facts() const override { return facts_; }

  [[nodiscard]] Puzzles read(const TextFile& file, const WorkloadOptions& options) const override {
    TypedCalls typed = read_some(file, options);
    Puzzles puzzles{.notes = std::move(typed.notes)};
    std::vector<CallPtr> calls;
    for (auto& [call, line] : typed.puzzles) {
      const auto& illegal = call->illegal();
      puzzles.sources.push_back(illegal ? Puzzles::Source{line, illegal->reason, illegal->fits_abi}
                                        : Puzzles::Source{line});
      calls.push_back(std::move(call));
    }
    puzzles.cases = make_cases(std::move(calls));
    return puzzles;
  }

  [[nodiscard]] std::unique_ptr<Workload> workload(const WorkloadOptions& options) const override {
    if (options.own)
      return own_workload(definition_, *options.own, read_some(*options.own, options));
    if (options.suite == custom_suite_name)
      return suite_workload(definition_, definition_.custom(options));
    return suite_workload(definition_,
                          *std::ranges::find(definition_.suites, options.suite, &CallSuite::name));
  }

 private:
  [[nodiscard]] TypedCalls read_some(const TextFile& file, const WorkloadOptions& options) const {
    TypedCalls typed = definition_.read(file, options);
    if (typed.puzzles.empty()) throw UsageError(file.name + " has no puzzle in it");
    return typed;
  }

  Definition definition_;
  Facts facts_;
};

}  // namespace

std::unique_ptr<Challenge> make_challenge(Definition definition) {
  return std::make_unique<FunctionChallenge>(std::move(definition));
}

}  // namespace pb
