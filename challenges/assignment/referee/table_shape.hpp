#pragma once

// Which cells of one table are names. A table need not be square, so a pay that is taken for a name
// would go unnoticed: where it could be either, the table is refused.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "challenges/assignment/referee/rows.hpp"

namespace pb::assignment {

struct TableShape {
  std::span<const Row> titles;
  const Row* heading = nullptr;
  std::span<const Row> body;
  std::vector<std::size_t> pay_columns;

  // Either may be empty.
  std::vector<std::string> worker_names;
  std::vector<std::string> job_names;

  std::vector<std::string> notes;
};

// The rows before `first_pay` are titles and a heading. Throws UsageError.
TableShape layout_of(const TextFile& file, std::span<const Row> rows, std::size_t first_pay,
                     char delimiter);

}  // namespace pb::assignment
