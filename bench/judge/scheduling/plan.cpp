#include "judge/scheduling/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pb {
namespace {

using namespace std::chrono_literals;

struct Targets {
  Nanoseconds slice;
  Nanoseconds warm_up;
  Nanoseconds referee_slice;
};

// Stopping threads and waking their cores takes tens of microseconds, which must be lost in a
// slice.
Targets targets_for(const Workload::Traits& traits) {
  return traits.mode.threads > 1 ? Targets{10ms, 1ms, 100ms} : Targets{500us, 250us, 40ms};
}

constexpr Nanoseconds first_warm_up_target = 2ms;
constexpr Nanoseconds round_budget = 50ms;
constexpr Nanoseconds referee_round_budget = 100ms;
constexpr Seconds restart_budget = 5s;
constexpr Seconds forced_restart_budget = 30s;

template <typename Integer>
Integer whole(double value, Integer low, Integer high) {
  return static_cast<Integer>(
      std::clamp<double>(value, static_cast<double>(low), static_cast<double>(high)));
}

Nanoseconds time_of(std::size_t cases, const Pace& pace) {
  return Nanoseconds(pace.ns_per_case * static_cast<double>(cases));
}

// A slow reference must answer every case too, so it limits what a fast entry can be given.
std::size_t most_cases(const Workload::Traits& traits) {
  return whole(targets_for(traits).referee_slice.count() / std::max(traits.referee_ns, 1e-3),
               traits.cases_per_cycle, traits.largest_slice);
}

std::size_t ideal_slice(const Pace& pace, const Workload::Traits& traits) {
  std::size_t slice = traits.cases_per_cycle;
  while (2 * slice <= most_cases(traits) &&
         time_of(slice, pace) * std::sqrt(2.0) < targets_for(traits).slice) {
    slice *= 2;
  }
  return slice;
}

Nanoseconds time_of_pass(const Turns& turns, const Pace& pace, const Workload::Traits& traits) {
  return std::max(time_of(turns.slice, pace), Nanoseconds(traits.referee_ns) *
                                                  static_cast<double>(turns.slice) *
                                                  (round_budget / referee_round_budget));
}

std::vector<std::size_t> fastest_first(std::span<const Pace> paces) {
  std::vector<std::size_t> order(paces.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](auto i) { return paces[i].ns_per_case; });
  return order;
}

// Longer slices and warm-ups run on warmer caches, so the noise in their paces must not give close
// rivals different ones. Each entry is planned for at the pace of the next faster, if that is near:
// then nobody gets less than it would alone.
std::vector<Pace> evened_out(std::span<const Pace> paces, double chance) {
  constexpr double close_rivals = 1.8;
  const double widest_group = close_rivals * std::exp2(chance);
  const std::vector<std::size_t> order = fastest_first(paces);

  std::vector<Pace> evened(paces.begin(), paces.end());
  for (std::size_t place = 1; place < paces.size(); ++place) {
    const std::size_t faster = order[place - 1];
    const double own = paces[order[place]].ns_per_case;
    if (own < paces[faster].ns_per_case * close_rivals &&
        own < evened[faster].ns_per_case * widest_group) {
      evened[order[place]].ns_per_case = evened[faster].ns_per_case;
    }
  }
  return evened;
}

// Enough cases to fill a slice, going by how long `count` took, but not too many more on a guess.
std::size_t next_count(std::size_t count, Nanoseconds took, const Workload::Traits& traits) {
  constexpr std::size_t widest_step = 8;
  std::size_t step = 1;
  while (step < widest_step && took * static_cast<double>(step) < targets_for(traits).slice &&
         2 * step * count <= most_cases(traits)) {
    step *= 2;
  }
  return step * count;
}

}  // namespace

Pace calibrate(const Context& context, Session& session, Seconds start_cost) {
  const Workload::Traits& traits = context.traits;
  const auto time = [&](Purpose purpose, std::uint32_t pass, std::size_t count) {
    const Batch batch = Batch::drawn(context, {context.seed, purpose, 0, pass}, count);
    return session.run(batch, {0, count}, CheckMode::timed).timing;
  };
  if (traits.can_warm_up) time(Purpose::first_warm_up, 1, traits.cases_per_cycle);

  // Each trial is a pass of its own, so that none repeats a case.
  const std::uint32_t most_trials = traits.runs_out ? traits.most_passes : UINT32_MAX;
  std::size_t count = traits.cases_per_cycle;
  std::vector<Timing> timings;
  Nanoseconds spent{};
  for (std::uint32_t trial = 0; trial < most_trials && timings.size() < 3 && spent < 100ms;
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
  for (const Timing& timing : timings) cpu.push_back(context.time_of(timing).count());
  const Nanoseconds wall = std::ranges::min(timings, {}, &Timing::wall).wall;
  const Nanoseconds per_case =
      std::max(Nanoseconds(median(cpu)), wall) / static_cast<double>(count);
  return {per_case.count(), std::max<Seconds>(start_cost - per_case, 0s).count(),
          session.peak_memory()};
}

std::vector<Turns> plan_turns(std::span<const Pace> paces, const Workload::Traits& traits,
                              std::uint32_t most_passes, double chance) {
  const Nanoseconds refereeing(traits.referee_ns);
  const auto most_warm_up = whole<std::size_t>(
      targets_for(traits).referee_slice / 8 / std::max(refereeing, Nanoseconds(1e-3)), 0,
      traits.largest_slice);
  const std::vector<Pace> evened = evened_out(paces, chance);
  std::vector<Turns> all(paces.size());
  // A pair is compared on what both ran, so a round must hold all of any with shorter slices.
  Nanoseconds longest_pass{};
  for (const std::size_t i : fastest_first(evened)) {
    const Pace& pace = evened[i];
    Turns& turns = all[i];
    turns.slice = ideal_slice(pace, traits);
    if (traits.can_warm_up) {
      turns.warm_up =
          whole<std::size_t>(targets_for(traits).warm_up / time_of(1, pace), 0, most_warm_up);
      turns.first_warm_up = whole<std::size_t>(
          first_warm_up_target * most_passes / passes_in_a_round / time_of(1, pace), 1,
          std::max(most_warm_up, traits.cases_per_cycle));
    }
    longest_pass = std::max(longest_pass, time_of_pass(turns, pace, traits));
    turns.passes = whole<std::uint32_t>(round_budget / longest_pass, 1,
                                        std::min(most_passes, traits.most_passes));
  }
  return all;
}

std::vector<Plan> make_plans(std::span<const Pace> paces, const Workload::Traits& traits,
                             std::uint32_t most_passes, std::uint32_t rounds,
                             std::uint32_t fewest_rounds) {
  const std::vector<Turns> all = plan_turns(paces, traits, most_passes, 0);
  std::vector<Plan> plans;
  for (const Pace& pace : evened_out(paces, 0)) {
    const Turns& turns = all[plans.size()];
    const Nanoseconds round_time =
        turns.passes * time_of_pass(turns, pace, traits) + time_of(turns.first_warm_up, pace);
    Plan plan;
    const std::uint32_t fewest = std::min(fewest_rounds, rounds);
    plan.rounds = whole(rounds * 2 * round_budget / round_time, fewest, rounds);

    auto processes = whole<std::uint32_t>(restart_budget / Seconds(pace.start_s), 1, plan.rounds);
    if (traits.runs_out) {
      // A process that lived into another round would meet its cases again.
      plan.rounds = whole(forced_restart_budget / Seconds(pace.start_s), fewest, plan.rounds);
      processes = plan.rounds;
    }
    plan.rounds_per_process = (plan.rounds + processes - 1) / processes;
    plan.allowance = 30s + 10 * (plan.rounds * round_time + processes * Seconds(pace.start_s));
    plans.push_back(plan);
  }
  return plans;
}

std::uint32_t passes_for(std::size_t entries, const Workload::Traits& traits) {
  constexpr std::size_t slices_in_a_round = 120;
  // A round should cover the user's own list.
  if (traits.runs_out) return passes_in_a_round;
  return static_cast<std::uint32_t>(
      std::clamp<std::size_t>(slices_in_a_round / entries, 2, passes_in_a_round));
}

}  // namespace pb
