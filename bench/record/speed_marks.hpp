#pragma once

// Points for speed. A step is refused only if the rounds show that the entry falls short of it.

#include "record/record.hpp"

namespace pb {

// The fewest rounds that can show that.
std::uint32_t fewest_rounds_for_a_mark();

// Whether more rounds beside the reference could change which steps the entry has reached.
bool is_mark_open(const Board& board, const EntryResult& entry, const EntryResult& reference);

// To each entry of a finished board that has run beside the reference and has none yet.
void give_speed_marks(Board& board);

}  // namespace pb
