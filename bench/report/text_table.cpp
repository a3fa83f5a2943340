#include "report/text_table.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb {

std::vector<std::vector<std::string>> aligned_rows(std::span<const Column> columns) {
  std::vector<std::vector<std::string>> rows(columns.empty() ? 0
                                                             : columns.front().cells.size() + 1);
  for (const Column& column : columns) {
    std::size_t width = display_width(column.title);
    for (const std::string& cell : column.cells) width = std::max(width, display_width(cell));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::string& cell = row == 0 ? column.title : column.cells[row - 1];
      const std::string padding(width - display_width(cell), ' ');
      const bool last = &column == &columns.back();
      rows[row].push_back(column.numeric ? padding + cell : last ? cell : cell + padding);
    }
  }
  return rows;
}

}  // namespace pb
