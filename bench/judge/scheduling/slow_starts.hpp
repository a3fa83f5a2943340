#pragma once

#include <map>
#include <span>

#include "judge/scheduling/context.hpp"

namespace pb {

// Lets the set-ups that take long run side by side, and gives the failures of those that never end.
// Whatever else happens in a set-up is left for the gate to find.
std::map<const Entrant*, EntryFailed> hanging_setups(const Context& context,
                                                     std::span<const Entrant* const> entrants);

}  // namespace pb
