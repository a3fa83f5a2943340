#pragma once

#include "challenges/function/search.hpp"
#include "challenges/sudoku/posed.hpp"
#include "challenges/sudoku/writing.hpp"

namespace pb::sudoku {

// A style with no alphabet gets the usual one.
CallPtr make_call(Style style, Cells givens, const SearchCall::Terms& terms, Struck struck = {});

}  // namespace pb::sudoku
