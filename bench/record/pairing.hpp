#pragma once

// Two entries of one board, compared round by round on the cases that both ran. Whatever slowed
// the machine in a round slowed both, so these ratios are far steadier than the times.

#include <optional>
#include <vector>

#include "record/record.hpp"

namespace pb {

struct Pairing {
  std::vector<double> ratios;  // a's time over b's, in each round that they share
  double total_a = 0;
  double total_b = 0;

  // Nothing if they share no round.
  [[nodiscard]] std::optional<double> ratio() const;
};

// Samples are in the order of their rounds.
Pairing pair_up(const EntryResult& a, const EntryResult& b);

}  // namespace pb
