#pragma once

// Watching an entry spoils its timing, so timed work is watched afterwards, in a second process
// that is asked the same things in the same order. Both functions throw EntryFailed.

#include "judge/scheduling/session.hpp"

namespace pb {

// Watches up to 250 of the timed cases, picked by `random`. Every case, watched or not, must
// leave the fingerprint that `history` has for it.
void replay(const Context& context, const Entrant& entrant, const History& history, Random& random);

// Goes as far as case `index` of the last step, and watches that one.
void replay_up_to(const Context& context, const Entrant& entrant, const History& history,
                  std::size_t index);

}  // namespace pb
