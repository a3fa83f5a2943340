#pragma once

#include <string_view>

#include "judge/scheduling/session.hpp"

namespace pb {

namespace stage {
constexpr std::string_view gate = "gate";
constexpr std::string_view calibration = "calibration";
constexpr std::string_view rounds = "rounds";
constexpr std::string_view replay = "replay";
}  // namespace stage

// Gives `result` its verdict, with the simplest failing case that a short search finds and a
// command that shows it again. `history` is that of the process that failed, and may be empty.
void record_failure(const Context& context, const Entrant& entrant, std::string_view stage,
                    EntryFailed failed, const History& history, EntryResult& result);

// The same, taking the failure as it is.
void record_as_found(std::string_view stage, const EntryFailed& failed, EntryResult& result);

}  // namespace pb
