#pragma once

#include "challenges/function/definition.hpp"
#include "challenges/sudoku/call.hpp"

namespace pb::sudoku {

// What --layout and --glyphs ask for. Either may be null. Throws UsageError.
Style chosen_style(const WorkloadOptions& options);

TypedCalls read_calls(const TextFile& file, const WorkloadOptions& options);

}  // namespace pb::sudoku
