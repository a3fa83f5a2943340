#pragma once

#include <vector>

#include "challenges/common/definition.hpp"

namespace pb::sudoku {

// The default first.
std::vector<SuiteDefinition> named_suites();

// What --layout, --glyphs and --solutions describe. Throws UsageError.
SuiteDefinition custom_suite();

}  // namespace pb::sudoku
