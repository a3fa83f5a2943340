#pragma once

// Many 9x9 puzzles, one to a line, as one case.

#include "challenges/common/definition.hpp"

namespace pb::sudoku {

// As Definition::read_many. It takes only lines that the full reader would take in the same way.
CasePtr read_list(std::string_view& text, const RefereeOptions& options);

}  // namespace pb::sudoku
