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
constexpr Seconds forced_restart_budget = 30s;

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

// Longer slices and warm-ups run on warmer caches, so the noise of calibration must not give close
// rivals different ones. Each entry is planned for at the pace of the next faster, if that is near:
// then nobody gets less than it would alone.
std::vector<Pace> evened_out(std::span<const Pace> paces) {
  constexpr double close_rivals = 1.8;
  constexpr double widest_group = 2.2;
  std::vector<std::size_t> fastest_first(paces.size());
  std::iota(fastest_first.begin(), fastest_first.end(), std::size_t{0});
  std::ranges::stable_sort(fastest_first, {}, [&](auto i) { return paces[i].per_case; });

  std::vector<Pace> evened(paces.begin(), paces.end());
  for (std::size_t place = 1; place < paces.size(); ++place) {
    const std::size_t faster = fastest_first[place - 1];
    const Nanoseconds own = paces[fastest_first[place]].per_case;
    if (own < paces[faster].per_case * close_rivals &&
        own < evened[faster].per_case * widest_group) {
      evened[fastest_first[place]].per_case = evened[faster].per_case;
    }
  }
  return evened;
}

// Enough cases to fill a slice, going by how long `count` took, but not too many more on a guess.
std::size_t next_count(std::size_t count, Nanoseconds took, const Workload::Traits& traits) {
  constexpr std::size_t widest_step = 8;
  std::size_t step = 1;
  while (step < widest_step && took * static_cast<double>(step) < slice_target &&
         2 * step * count <= traits.largest_slice) {
    step *= 2;
  }
  return step * count;
}

}  // namespace

Pace calibrate(const Context& context, Session& session, Seconds start_cost) {
  const Workload::Traits& traits = context.traits;
  const auto time = [&](Purpose purpose, std::uint32_t pass, std::size_t count) {
    const Batch batch = Batch::drawn(context, {context.seed, purpose, 0, pass}, count);
    return session.run(batch, {0, count}, Scrutiny::timed).timing;
  };
  if (traits.can_warm_up) time(Purpose::first_warm_up, 1, traits.mix);

  // Each trial is a pass of its own, so that none repeats a case.
  const std::uint32_t most_trials = traits.runs_out ? traits.most_passes : UINT32_MAX;
  std::size_t count = traits.mix;
  std::vector<Timing> timings;
  Nanoseconds spent{};
  for (std::uint32_t trial = 0; trial < most_trials && timings.size() < 7 && spent < 100ms;
       ++trial) {
    if (const std::size_t longer = timings.size() == 1 ? next_count(count, spent, traits) : count;
        longer > count) {
      count = longer;
      timings.clear();
      spent = {};
    }
    spent += timings.emplace_back(time(Purpose::calibration, trial, count)).wall;
  }

  // Wall time counts only if it is always longer, as it is for an entry that sleeps.
  std::vector<double> cpu;
  cpu.reserve(timings.size());
  for (const Timing& timing : timings) cpu.push_back(timing.cpu.count());
  const Nanoseconds wall = std::ranges::min(timings, {}, &Timing::wall).wall;
  const Nanoseconds per_case =
      std::max(Nanoseconds(median(cpu)), wall) / static_cast<double>(count);
  return {per_case, std::max<Seconds>(start_cost - per_case, 0s), session.peak_memory()};
}

std::vector<Plan> make_plans(std::span<const Pace> paces, const Workload::Traits& traits,
                             std::uint32_t rounds, std::uint32_t fewest_rounds) {
  std::vector<Plan> plans;
  for (const Pace& pace : evened_out(paces)) {
    Plan plan{.slice = ideal_slice(pace, traits)};
    if (traits.can_warm_up) {
      plan.warm_up = whole<std::size_t>(warm_up_target / pace.per_case, 0, traits.largest_slice);
      plan.first_warm_up =
          whole<std::size_t>(first_warm_up_target / pace.per_case, 1, traits.largest_slice);
    }

    const Nanoseconds slice_time = time_of(plan.slice, pace);
    plan.passes = whole<std::uint32_t>(round_budget / slice_time, 1, traits.most_passes);
    const Nanoseconds round_time = plan.passes * slice_time + time_of(plan.first_warm_up, pace);
    const std::uint32_t fewest = std::min(fewest_rounds, rounds);
    plan.rounds = whole(rounds * 2 * round_budget / round_time, fewest, rounds);

    auto processes = whole<std::uint32_t>(restart_budget / pace.start_cost, 1, plan.rounds);
    if (traits.runs_out) {
      // A process that lived into another round would meet its cases again.
      plan.rounds = whole(forced_restart_budget / pace.start_cost, fewest, plan.rounds);
      processes = plan.rounds;
    }
    plan.rounds_per_process = (plan.rounds + processes - 1) / processes;
    plan.allowance = 30s + 10 * (plan.rounds * round_time + processes * pace.start_cost);
    plans.push_back(plan);
  }
  return plans;
}

}  // namespace pb
