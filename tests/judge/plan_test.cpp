#include "judge/scheduling/plan.hpp"

#include <cmath>

#include "harness/property.hpp"

namespace pb::test {
namespace {

// Otherwise a pair would have no cases in common, and could never be told apart.
TEST(Plans, OfAnyTwoEntriesOneRunsAllThatTheOtherDoes) {
  check_property([] {
    const auto nanoseconds = [] {
      return std::pow(1.3, *rc::gen::resize(100, rc::gen::inRange(0, 80)));
    };
    Workload::Traits traits{
        .cases_per_cycle = 2, .largest_slice = 8192, .referee_ns = nanoseconds()};
    traits.mode.threads = *rc::gen::element(1U, 4U);
    std::vector<Pace> paces(6);
    for (Pace& pace : paces) pace = {nanoseconds(), 0.01};
    const std::vector<Turns> plans =
        plan_turns(paces, traits, *rc::gen::element(2U, 10U), *rc::gen::element(0.0, 0.9));
    for (const Turns& a : plans) {
      for (const Turns& b : plans) RC_ASSERT(a.slice <= b.slice || a.passes >= b.passes);
    }
  });
}

}  // namespace
}  // namespace pb::test
