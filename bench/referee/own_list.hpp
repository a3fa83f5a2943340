#pragma once

// Deals out a list of the user's own puzzles so that no process is timed on one of them twice. An
// entry that remembered its answers would otherwise win.

#include <vector>

#include "workload/workload.hpp"

namespace pb {

// Sizes the rounds for `count` different puzzles, with at most `most_in_a_slice` to a slice.
void fit_to_own_list(Workload::Traits& traits, std::size_t count, std::size_t most_in_a_slice);

// Any other stream has the challenge's own cases, so that an entry warms up on none of the list.
bool takes_own_cases(const Stream& stream);

// Where in the list these cases of a stream are. The passes of one round share no place.
std::vector<std::size_t> own_places(const Workload::Traits& traits, std::size_t count,
                                    const Stream& stream, Range range);

}  // namespace pb
