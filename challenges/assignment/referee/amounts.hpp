#pragma once

// Sums of money as spreadsheets show them: $10, 12.50, 12,50 €, 1,200, 1.25E+01.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scramblers/assignment/pay_table.hpp"
#include "support/text_file.hpp"

namespace pb::assignment {

// An amount is a whole number of the smallest fraction that the table uses.
struct Unit {
  std::string prefix;
  std::string suffix;
  char decimal_mark = '.';
  std::size_t decimals = 0;

  // "$12.50".
  [[nodiscard]] std::string show(Wide amount) const;

  // "12.50".
  [[nodiscard]] std::string json(Wide amount) const;
};

// Whether it has the shape of an amount, and not of a name such as "Job 1".
bool is_amount(std::string_view cell);

struct TypedAmount {
  std::string_view text;
  const Line* line;
};

struct Amounts {
  std::vector<Wide> values;
  Unit unit;
  std::vector<std::string> notes;
};

// All the cells of one table, since one may settle what a comma means in another. Throws
// UsageError.
Amounts read_amounts(const TextFile& file, std::span<const TypedAmount> cells, char delimiter);

}  // namespace pb::assignment
