#pragma once

// The control: one entry also runs as a hidden twin. If the judge tells the two apart, it cannot be
// trusted with close rivals either.

#include <vector>

#include "judge/scheduling/rounds.hpp"

namespace pb {

// The fastest of those that restart every round: noise shows most there, and the run grows least.
std::size_t pick_control(const std::vector<Contender>& contenders);

void judge_control(const EntryResult& original, EntryResult twin, double alpha, Board& board);

}  // namespace pb
