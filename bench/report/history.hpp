#pragma once

// Several runs, seen together.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb {

// Sorts `records` oldest first, then takes the newest out and returns it, with the latest board of
// any challenge or suite that only the older ones have.
Record take_latest(std::vector<Record>& records);

// Whether `take_latest` took the board from an older record.
bool is_carried_over(const Board& board);

struct Trend {
  std::string title;
  std::optional<std::string> anchor;  // a built-in that every run timed
  std::vector<std::string> started;   // of each run, oldest first

  // For each entry of the board and each run: its time over the anchor's, or without one, in ns.
  std::vector<std::vector<std::optional<double>>> values;
};

// The board's entries through the runs that have a board like it. Nothing if no other run does.
std::optional<Trend> trend_of(const Board& board, const Record& record,
                              std::span<const Record> earlier);

}  // namespace pb
