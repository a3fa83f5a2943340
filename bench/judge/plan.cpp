#include "judge/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pb {
namespace {

using namespace std::chrono_literals;

constexpr Nanoseconds slice_target = 500us;
constexpr Nanoseconds warm_up_target = 250us;
constexpr Nanoseconds first_warm_up_target = 2ms;
constexpr Nanoseconds round_budget = 50ms;
constexpr Seconds restart_budget = 5s;

template <typename Integer>
Integer whole(double value, Integer low, Integer high) {
  return static_cast<Integer>(
      std::clamp<double>(value, static_cast<double>(low), static_cast<double>(high)));
}

Nanoseconds time_of(std::size_t cases, const Pace& pace) {
  return pace.per_case * static_cast<double>(cases);
}

std::size_t ideal_slice(const Pace& pace, const Workload::Traits& traits) {
  std::size_t slice = traits.mix;
  while (2 * slice <= traits.largest_slice &&
         time_of(slice, pace) * std::sqrt(2.0) < slice_target) {
    slice *= 2;
  }
  return slice;
}

// A longer slice runs on warmer caches, so close rivals must not fall on different sides of a power
// of two. Each entry takes the slice of the next slower one if that is near enough.
std::vector<std::size_t> choose_slices(std::span<const Pace> paces,
                                       const Workload::Traits& traits) {
  constexpr double close_rivals = 1.35;
  std::vector<std::size_t> slowest_first(paces.size());
  std::iota(slowest_first.begin(), slowest_first.end(), std::size_t{0});
  std::ranges::stable_sort(slowest_first, std::greater{},
                           [&](auto i) { return paces[i].per_case; });

  std::vector<std::size_t> slices(paces.size());
  std::optional<std::size_t> slower;
  for (const std::size_t i : slowest_first) {
    const bool follows = slower && paces[*slower].per_case < paces[i].per_case * close_rivals &&
                         time_of(slices[*slower], paces[i]) > slice_target / 4;
    slices[i] = follows ? slices[*slower] : ideal_slice(paces[i], traits);
    slower = i;
  }
  return slices;
}

}  // namespace

Pace calibrate(const Context& context, Session& session) {
  std::uint32_t trial = 0;
  const auto time = [&](std::size_t count) {
    const Stream stream{context.seed, Purpose::calibration, 0, trial++};
    return session.run(Batch::drawn(context.workload, stream, count), {0, count}, Scrutiny::timed)
        .timing;
  };

  std::size_t count = context.traits.mix;
  std::vector<Timing> timings{time(count)};
  while (timings.back().wall < slice_target && 2 * count <= context.traits.largest_slice) {
    count *= 2;
    timings = {time(count)};
  }
  for (Nanoseconds spent = timings.back().wall; timings.size() < 7 && spent < 100ms;) {
    spent += timings.emplace_back(time(count)).wall;
  }

  // Wall time counts only if it is always longer, as it is for an entry that sleeps.
  std::vector<double> cpu;
  cpu.reserve(timings.size());
  for (const Timing& timing : timings) cpu.push_back(timing.cpu.count());
  const Nanoseconds wall = std::ranges::min(timings, {}, &Timing::wall).wall;
  const Nanoseconds per_case =
      std::max(Nanoseconds(median(cpu)), wall) / static_cast<double>(count);
  return {per_case, std::max<Seconds>(session.start_cost() - per_case, 0s), session.peak_memory()};
}

std::vector<Plan> make_plans(std::span<const Pace> paces, const Workload::Traits& traits,
                             std::uint32_t rounds, std::uint32_t fewest_rounds) {
  const std::vector<std::size_t> slices = choose_slices(paces, traits);
  std::vector<Plan> plans;
  for (std::size_t i = 0; i < paces.size(); ++i) {
    const Pace& pace = paces[i];
    Plan plan{.slice = slices[i]};
    plan.warm_up = whole<std::size_t>(warm_up_target / pace.per_case, 0, traits.largest_slice);
    plan.first_warm_up =
        whole<std::size_t>(first_warm_up_target / pace.per_case, 1, traits.largest_slice);

    const Nanoseconds slice_time = time_of(plan.slice, pace);
    plan.passes = whole<std::uint32_t>(round_budget / slice_time, 1, passes_in_a_round);
    const Nanoseconds round_time = plan.passes * slice_time + time_of(plan.first_warm_up, pace);
    plan.rounds =
        whole(rounds * 2 * round_budget / round_time, std::min(fewest_rounds, rounds), rounds);

    const auto processes = whole<std::uint32_t>(restart_budget / pace.start_cost, 1, plan.rounds);
    plan.rounds_per_process = (plan.rounds + processes - 1) / processes;
    plan.allowance = 30s + 10 * (plan.rounds * round_time + processes * pace.start_cost);
    plans.push_back(plan);
  }
  return plans;
}

}  // namespace pb
