#pragma once

// From samples and observations to the figures that a board shows.

#include "judge/rounds.hpp"

namespace pb {

// The contender's own figures and notes. The notes' meanings go to the board.
void summarise(const Context& context, const Contender& contender, Board& board);

// Ranks the entries that have samples, gives them their speed-ups over the board's reference, and
// sorts the board.
void settle(Board& board);

}  // namespace pb
