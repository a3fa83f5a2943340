#include "scramblers/magic/square.hpp"

#include <vector>

namespace pb::magic {
namespace {

std::optional<Flaw> misplaced_number(std::size_t order, std::span<const std::uint32_t> cells) {
  std::vector<std::uint8_t> seen(cells.size());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::uint32_t index = cells[cell] - 1;
    if (index < cells.size() && seen[index] == 0) {
      seen[index] = 1;
      continue;
    }
    const std::string place = cell_name(order, cell) + " has " + std::to_string(cells[cell]);
    if (index >= cells.size()) return Flaw{"a cell is unwritten or out of range", place, cell};
    return Flaw{"a number is repeated", place + " again", cell};
  }
  return std::nullopt;
}

// One pass over a square, which is most of a run's work. It only marks each number, and never waits
// to read a mark: if all are marked in the end, none came twice.
struct Survey {
  Survey(std::size_t order, std::span<const std::uint32_t> cells) : rows(order), columns(order) {
    std::string seen(cells.size(), '\0');
    // A store of a byte could change any container's own pointer, as far as the compiler knows.
    char* const marks = seen.data();
    std::uint64_t* const column_sums = columns.data();
    for (std::size_t row = 0; row < order; ++row) {
      std::uint64_t sum = 0;
#pragma GCC unroll 4
      for (std::size_t column = 0; column < order; ++column) {
        const std::uint32_t number = cells[row * order + column];
        if (number - 1 >= cells.size()) return;
        marks[number - 1] = 1;
        sum += number;
        column_sums[column] += number;
      }
      rows[row] = sum;
    }
    has_every_number = seen.find('\0') == std::string::npos;
  }

  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> columns;
  bool has_every_number = false;
};

}  // namespace

std::string cell_name(std::size_t order, std::size_t cell) {
  return "row " + std::to_string(cell / order + 1) + ", column " + std::to_string(cell % order + 1);
}

std::optional<Flaw> flaw_of(std::size_t order, std::span<const std::uint32_t> cells) {
  const Survey survey(order, cells);
  if (!survey.has_every_number) return misplaced_number(order, cells);
  const auto wrong_sum = [](const std::string& kind, const std::string& line, std::uint64_t sum) {
    return Flaw{"a " + kind + " has the wrong sum", line + " adds up to " + std::to_string(sum)};
  };
  const std::uint64_t wanted = magic_sum(order);
  const std::vector<std::uint64_t>& columns = survey.columns;
  std::uint64_t falling = 0;
  std::uint64_t rising = 0;
  for (std::size_t row = 0; row < order; ++row) {
    const std::uint64_t sum = survey.rows[row];
    if (sum != wanted) return wrong_sum("row", "row " + std::to_string(row + 1), sum);
    falling += cells[row * order + row];
    rising += cells[row * order + order - 1 - row];
  }
  for (std::size_t column = 0; column < order; ++column) {
    if (columns[column] == wanted) continue;
    return wrong_sum("column", "column " + std::to_string(column + 1), columns[column]);
  }
  if (falling != wanted) return wrong_sum("diagonal", "the diagonal from the top left", falling);
  if (rising != wanted) return wrong_sum("diagonal", "the diagonal from the top right", rising);
  return std::nullopt;
}

}  // namespace pb::magic
