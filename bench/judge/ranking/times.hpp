#pragma once

// The time that a board shows for each entry, and its score, which is worked out in the same way.
//
// A slow entry runs fewer cases than a fast one, and perhaps fewer rounds, so their own medians
// cannot be compared: one may have met the hard puzzles, or a slow spell of the machine. The
// fastest entry therefore shows its own median, and the others show the times that agree best with
// the ratios of all the pairs, each of which is taken on the cases that both ran.

#include <span>

#include "record/record.hpp"

namespace pb {

// The figures that follow from its own samples, of which it has some.
void add_own_times(EntryResult& result);

// Gives these entries, which have samples, times that can be compared.
void add_comparable_times(std::span<EntryResult* const> entries);

// Likewise.
void add_comparable_scores(std::span<EntryResult* const> entries, const Score& kind);

}  // namespace pb
