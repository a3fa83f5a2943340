#pragma once

// From samples and observations to the figures that a board shows.

#include "judge/scheduling/rounds.hpp"

namespace pb {

// The contender's own figures and notes. The notes' meanings go to the board.
void summarise(const Context& context, const Contender& contender, Board& board);

}  // namespace pb
