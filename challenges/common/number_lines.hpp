#pragma once

// Puzzles that are a few whole numbers on a line: "5", "3x4", "2 1 0 3".

#include "challenges/common/definition.hpp"

namespace pb {

struct NumberLines {
  std::size_t fewest = 1;
  std::size_t most = 1;
  std::string example;  // "an order, such as 5"

  // May throw UsageError.
  std::function<CasePtr(std::span<const std::int32_t>, const Line&)> make;

  // For each place, a word that a heading must not have in any other: "joker". It may be empty.
  std::vector<std::string> column_words;
};

// Throws UsageError, with the file, line and cause.
TypedCases read_number_lines(const TextFile& file, const NumberLines& form);

}  // namespace pb
