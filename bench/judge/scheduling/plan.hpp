#pragma once

// How much of a round each entry runs, and how many rounds.

#include <span>
#include <vector>

#include "judge/scheduling/session.hpp"

namespace pb {

// An entry's part in one round.
struct Turns {
  std::size_t slice = 1;  // a cycle times a power of two
  std::size_t warm_up = 0;
  std::size_t first_warm_up = 0;
  std::uint32_t passes = passes_in_a_round;
};

// It is fixed before the first round.
struct Plan {
  std::uint32_t rounds = 0;
  std::uint32_t rounds_per_process = 1;
  Seconds allowance{};  // an entry that takes longer than this sits out the remaining rounds
};

// `session` must have met no case yet. Throws EntryFailed.
Pace calibrate(const Context& context, Session& session, Seconds start_cost);

// For rounds that stop by themselves. A large board needs many rounds to tell any two entries
// apart, and so has shorter ones, with a shorter first warm-up.
std::uint32_t passes_for(std::size_t entries, const Workload::Traits& traits);

// One for each pace. Close rivals get the same, and `chance`, from 0 to 1, decides where a long
// chain of them is cut.
std::vector<Turns> plan_turns(std::span<const Pace> paces, const Workload::Traits& traits,
                              std::uint32_t most_passes, double chance);

// One for each pace. No entry gets fewer rounds than `fewest_rounds`, unless all do.
std::vector<Plan> make_plans(std::span<const Pace> paces, const Workload::Traits& traits,
                             std::uint32_t most_passes, std::uint32_t rounds,
                             std::uint32_t fewest_rounds);

}  // namespace pb
