#pragma once

#include <span>

#include "judge/scheduling/context.hpp"

namespace pb {

// Checks, times and ranks the entrants. The caller names the board's challenge and suite.
Board judge(const Context& context, std::span<const Entrant> entrants);

// What a board calls the clock that was asked for.
std::string board_clock(const std::string& clock, std::uint32_t threads);

}  // namespace pb
