#pragma once

// From samples and observations to the figures that a board shows.

#include "judge/rounds.hpp"

namespace pb {

constexpr const char* too_few_rounds = "too-few-rounds";

// The contender's own figures and notes. The notes' meanings go to the board.
void summarise(const Context& context, const Contender& contender, Board& board);

// Ranks the entries that have samples and are not excluded, gives all that have samples their
// times and their speed-ups over the board's reference, and sorts the board.
void settle(Board& board);

}  // namespace pb
