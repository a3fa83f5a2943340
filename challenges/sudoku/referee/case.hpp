#pragma once

#include "challenges/common/search.hpp"
#include "challenges/sudoku/referee/posed.hpp"
#include "challenges/sudoku/referee/writing.hpp"

namespace pb::sudoku {

// A style with no alphabet gets the usual one.
// The arguments between the quota and the output. `listed` is 0 unless `givens` has many puzzles.
void add_puzzles(PbCase* c, const Layout& layout, const Cells& givens, std::uint32_t listed);

CasePtr make_case(Style style, Cells givens, const SearchCase::SearchLimits& limits,
                  Struck struck = {});

}  // namespace pb::sudoku
