#pragma once

#include <vector>

#include "challenges/function/definition.hpp"

namespace pb::sudoku {

// The default first.
std::vector<CallSuite> named_suites();

// What --layout, --glyphs and --solutions describe. Throws UsageError.
CallSuite custom_suite(const WorkloadOptions& options);

}  // namespace pb::sudoku
