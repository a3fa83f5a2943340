#pragma once

#include "record/record.hpp"

namespace pb {

constexpr const char* too_few_rounds = "too-few-rounds";

// Not if it is excluded for being late, or is only the earlier version of another.
bool takes_a_place(const EntryResult& entry);

// Ranks the entries that have samples and take a place, gives all that have samples their
// times and their speed-ups over the board's reference, and sorts the board.
void rank_board(Board& board);

}  // namespace pb
