#pragma once

// The edge cases and illegal inputs of the gates.

#include "challenges/common/definition.hpp"
#include "scramblers/sudoku/bank.hpp"

namespace pb::sudoku {

using BankPtr = std::shared_ptr<Bank>;

// All are in the bank's own layout, which can be filled.
Checks checks_for(const BankPtr& bank);

// Layouts that no newspaper has: short, empty and repeated groups, free squares, 1 to 64 glyphs.
std::vector<CasePtr> odd_layouts(Random& random);

}  // namespace pb::sudoku
