#pragma once

#include <map>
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

// An entry that has passed the gate. Its result has its pace.
struct Contender {
  const Entrant* entrant;
  EntryResult* result;
  Plan plan;
  Observations seen;
  bool is_twin = false;  // of the control, whose own processes are replayed
  Seconds spent{};       // on its rounds, since the judge started

  [[nodiscard]] bool is_sound() const { return result->verdict == Verdict::pass; }
};

}  // namespace pb
