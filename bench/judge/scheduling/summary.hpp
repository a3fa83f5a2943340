#pragma once

#include <span>

#include "judge/scheduling/contender.hpp"

namespace pb {

// Gives the board's entries their figures and their notes. `seen` has what the rounds showed of
// each, or null.
void summarise(const Context& context, std::span<const Observations* const> seen, Board& board);

}  // namespace pb
