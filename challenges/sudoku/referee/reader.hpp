#pragma once

#include "challenges/common/definition.hpp"
#include "challenges/sudoku/referee/case.hpp"

namespace pb::sudoku {

// What --layout and --glyphs ask for. Either may be null. Throws UsageError.
Style chosen_style();

TypedCases read_cases(const TextFile& file, const RefereeOptions& options);

}  // namespace pb::sudoku
