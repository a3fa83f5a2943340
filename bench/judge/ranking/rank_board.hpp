#pragma once

#include "record/record.hpp"

namespace pb {

constexpr const char* too_few_rounds = "too-few-rounds";

// Ranks the entries that have samples and are not excluded, gives all that have samples their
// times and their speed-ups over the board's reference, and sorts the board.
void rank_board(Board& board);

}  // namespace pb
