#pragma once

#include <memory>

#include "judge/scheduling/session.hpp"

namespace pb {

// Takes an entry through the gate, and writes its checks and any failure to `result`. If it passes,
// returns its process, still alive.
std::unique_ptr<Session> run_gate(const Context& context, const Gate& gate, const Entrant& entrant,
                                  EntryResult& result);

}  // namespace pb
