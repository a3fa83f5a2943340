#pragma once

// How much of each round an entry runs. It is fixed before the first round, so that no result can
// influence how long the judge goes on looking.

#include <span>
#include <vector>

#include "judge/scheduling/session.hpp"

namespace pb {

// What a trial run showed.
struct Pace {
  Nanoseconds per_case{};  // all in
  Seconds start_cost{};
  std::uint64_t memory = 0;
};

struct Plan {
  std::size_t slice = 1;  // a cycle times a power of two
  std::size_t warm_up = 0;
  std::size_t first_warm_up = 0;
  std::uint32_t passes = passes_in_a_round;
  std::uint32_t rounds = 0;
  std::uint32_t rounds_per_process = 1;
  Seconds allowance{};  // an entry that takes longer than this sits out the remaining rounds
};

// `session` must have met no case yet. Throws EntryFailed.
Pace calibrate(const Context& context, Session& session, Seconds start_cost);

// One plan for each pace. No entry gets fewer rounds than `fewest_rounds`, unless all do.
std::vector<Plan> make_plans(std::span<const Pace> paces, const Workload::Traits& traits,
                             std::uint32_t rounds, std::uint32_t fewest_rounds);

}  // namespace pb
