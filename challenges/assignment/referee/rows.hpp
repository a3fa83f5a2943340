#pragma once

// A file as rows of cells, before anything is known of its tables.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/text_file.hpp"

namespace pb::assignment {

constexpr std::size_t most_workers = 3000;

enum class Kind : std::uint8_t {
  empty,
  amount,
  infinity,
  unknown,  // nan, n/a, #DIV/0! or a dash: someone meant a pay, and had none
  name,
};

// What lies between a row and the one before it.
enum class Gap : std::uint8_t {
  none,   // or no more than between all the other rows
  blank,  // a blank line, a comment or a row of empty cells
  rule,
  border,  // a rule, in a file that has one between all its rows
};

struct Row {
  Line line;
  std::vector<std::string> cells;
  std::vector<Kind> kinds;
  std::size_t width = 0;  // without the empty cells at its end
  Gap gap = Gap::none;
  bool is_pay = false;  // and not a title or a heading

  [[nodiscard]] Kind kind(std::size_t column) const {
    return column < kinds.size() ? kinds[column] : Kind::empty;
  }
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  [[nodiscard]] std::size_t filled() const;
};

struct Rows {
  std::vector<Row> rows;
  char delimiter = ' ';
  std::vector<std::string> notes;
};

// Leaves out rows of totals. Throws UsageError.
Rows rows_of(const TextFile& file);

// "Total" or "Average": it names no worker and no job.
bool is_summary(std::string_view name);

[[noreturn]] void refuse_size(const TextFile& file, const Line& line);

}  // namespace pb::assignment
