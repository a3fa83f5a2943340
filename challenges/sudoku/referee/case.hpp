#pragma once

#include "challenges/common/search.hpp"
#include "challenges/sudoku/referee/posed.hpp"
#include "challenges/sudoku/referee/writing.hpp"

namespace pb::sudoku {

// A style with no alphabet gets the usual one.
CasePtr make_case(Style style, Cells givens, const SearchCase::SearchLimits& limits,
                  Struck struck = {});

}  // namespace pb::sudoku
