#pragma once

// Comparing runs. Two machines never agree in nanoseconds, so an entry is compared through its
// ratios to the built-ins that were timed beside it.

#include <optional>
#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb {

// The built-ins that are ranked on both boards.
std::vector<std::string> common_anchors(const Board& a, const Board& b);

// Gives the board its `baseline` and each entry its `change`, or else a warning that says why not.
// Then it applies the gate, if there is one.
void compare_with(const Record& baseline, std::optional<double> gate_percent, Board& board);

}  // namespace pb
