#pragma once

#include "record/record.hpp"

namespace pb {

// Decides the winner of each board and of the whole contest: by correctness, speed, size, elegance
// and postmark, each among those that the one before left tied, and then by a draw from the seed.
// The record is a contest's.
void decide_winners(Record& record, std::uint64_t seed);

}  // namespace pb
