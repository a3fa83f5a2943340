#pragma once

// The control: one entry also runs as a hidden twin. If the judge tells the two apart, it cannot be
// trusted with close rivals either.

#include <vector>

#include "judge/scheduling/contender.hpp"

namespace pb {

// The fastest of those that are to be placed and restart every round: noise shows most there, and
// the run grows least.
std::size_t pick_control(const std::vector<Contender>& contenders);

void judge_control(const EntryResult& original, EntryResult twin, std::size_t rivals, Board& board);

}  // namespace pb
