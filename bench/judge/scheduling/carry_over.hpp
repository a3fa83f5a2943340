#pragma once

// What a judge takes from the board that it goes on from.

#include <span>

#include "judge/scheduling/contender.hpp"

namespace pb {

// The result of an entrant that has not been judged yet.
EntryResult blank_result(const Entrant& entrant);

// The verdict, checks and samples of an entrant that has not changed, or else nothing.
std::optional<EntryResult> carried_result(const Context& context, const Entrant& entrant);

// Whether the earlier board had the same reference, and the same points for speed.
bool are_speed_marks_current(const Context& context, std::span<const Entrant> entrants);

// As near as the medians of its result allow.
Observations observations_of(const EntryResult& result);

// Gives `board` the earlier one's progress, its doubts about the timing, and as `withdrawn` the
// entries that are no longer among the entrants.
void carry_board(const Context& context, std::span<const Entrant> entrants, Board& board);

}  // namespace pb
