#include "scramblers/magic/square.hpp"

#include <algorithm>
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

}  // namespace

std::string cell_name(std::size_t order, std::size_t cell) {
  return "row " + std::to_string(cell / order + 1) + ", column " + std::to_string(cell % order + 1);
}

std::optional<Flaw> flaw_of(std::size_t order, std::span<const std::uint32_t> cells) {
  if (std::optional<Flaw> flaw = misplaced_number(order, cells)) return flaw;
  const auto wrong_sum = [](const std::string& kind, const std::string& line, std::uint64_t sum) {
    return Flaw{"a " + kind + " has the wrong sum", line + " adds up to " + std::to_string(sum)};
  };
  const std::uint64_t wanted = magic_sum(order);
  std::vector<std::uint64_t> columns(order);
  std::uint64_t falling = 0;
  std::uint64_t rising = 0;
  for (std::size_t row = 0; row < order; ++row) {
    const std::span<const std::uint32_t> numbers = cells.subspan(row * order, order);
    std::uint64_t sum = 0;
    for (std::size_t column = 0; column < order; ++column) {
      sum += numbers[column];
      columns[column] += numbers[column];
    }
    if (sum != wanted) return wrong_sum("row", "row " + std::to_string(row + 1), sum);
    falling += numbers[row];
    rising += numbers[order - 1 - row];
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
