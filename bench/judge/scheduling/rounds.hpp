#pragma once

#include <map>
#include <span>
#include <vector>

#include "judge/scheduling/plan.hpp"

namespace pb {

// What the rounds show of an entry besides its samples.
struct Observations {
  std::map<std::string, std::vector<double>> figures;    // each round's mean
  std::map<std::string, std::vector<double>> family_ns;  // likewise
  std::vector<double> wall_over_cpu;                     // of each round
  std::vector<double> setup_ns;                          // of each process
  std::uint64_t peak_memory = 0;
};

// An entry that has passed the gate.
struct Contender {
  const Entrant* entrant;
  EntryResult* result;
  Pace pace;
  Plan plan;
  Observations seen;
};

// Adds each contender's samples to its result, or else its failure.
void run_rounds(const Context& context, std::span<Contender> contenders);

}  // namespace pb
