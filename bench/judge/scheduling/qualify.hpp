#pragma once

#include "judge/scheduling/context.hpp"

namespace pb {

// Puts an entrant through the gate and, unless there will be no rounds, finds its pace. `result`
// gets that, or else the failure.
void qualify(const Context& context, const Gate& gate, const Entrant& entrant, EntryResult& result);

// The same for one that has passed the gate before.
void find_pace(const Context& context, const Entrant& entrant, EntryResult& result,
               Seconds start_cost = {});

}  // namespace pb
