#pragma once

// Two entries of one board, compared round by round on the cases that both ran. Whatever slowed
// the machine in a round slowed both, so these ratios are far steadier than the times.
//
// They are compared on a cost, of which less is better. That is the time, unless a score is given.

#include <optional>
#include <vector>

#include "record/record.hpp"

namespace pb {

// By which one time must beat another. Code placement alone is worth about this much.
constexpr double time_margin = 0.01;

using Measure = std::optional<Score>;

// The score itself, or its inverse if a higher one is better. Each is the other's cost.
double cost_of(double score, const Score& kind);

// From the figure that the board shows, if there is one.
std::optional<double> cost_of(const EntryResult& entry, const Measure& measure);

// The entry's cost over the anchor's, as their board shows them.
std::optional<double> relative_cost(const EntryResult& entry, const EntryResult& anchor,
                                    const Measure& measure = {});

struct Pairing {
  std::vector<double> ratios;         // a's cost over b's, in each round that they share
  std::vector<std::uint32_t> rounds;  // the numbers of those

  // The lower is the better over all those rounds.
  double total_a = 0;
  double total_b = 0;

  // Nothing if they share no round.
  [[nodiscard]] std::optional<double> ratio() const;
};

// Samples are in the order of their rounds. Those from `end_round` on are left out.
Pairing pair_up(const EntryResult& a, const EntryResult& b, const Measure& measure = {},
                std::uint32_t end_round = UINT32_MAX);

}  // namespace pb
