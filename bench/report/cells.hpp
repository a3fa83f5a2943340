#pragma once

// A board's figures in words, shared by the reports that people read. Nothing here is escaped.

#include <optional>
#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb {

struct Column {
  std::string title;
  bool numeric = false;
  std::vector<std::string> cells;  // one for each entry; empty where there is no figure
};

// The leaderboard: place, entry, the figures that this board has, and last the verdict.
std::vector<Column> leaderboard_columns(const Board& board);

// "2", or "2-3" for a tie.
std::string place_of(const EntryResult& entry);

// The entry's time over that of the board's first, paired by round.
std::optional<double> ratio_to_best(const Board& board, const EntryResult& entry);

// Over all the groups of the gate.
CheckGroup total_checks(const EntryResult& entry);

// "cube / random".
std::string title_of(const Board& board);

// "60 rounds on the solve clock".
std::string method_of(const Board& board);

// "seed 8841, AMD EPYC, Landlock and seccomp".
std::string conditions_of(const Record& record);

// The parts of a failure, each with a label, in the order in which to show them.
std::vector<std::pair<std::string, std::string>> failure_fields(const Failure& failure);

}  // namespace pb
