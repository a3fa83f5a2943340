#pragma once

// Results for a terminal or a log. Nothing that an entry or its author wrote can move the cursor,
// or start a line.

#include <string>

#include "record/record.hpp"

namespace pb {

// The leaderboard, then its notes and each failure.
std::string terminal_board(const Board& board, bool colour);

std::string terminal_failure(const EntryResult& entry, bool colour);

// The winners, if the record is of a contest.
std::string terminal_awards(const Record& record, bool colour);

// Empty unless the record has final grades, and is not redacted.
std::string terminal_grades(const Record& record, bool colour);

}  // namespace pb
