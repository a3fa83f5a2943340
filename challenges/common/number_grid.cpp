#include "challenges/common/number_grid.hpp"

#include <fmt/format.h>

#include "challenges/common/grid.hpp"
#include "challenges/common/json.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

Grid grid_of(const NumberGrid& numbers) {
  return {numbers.rows, numbers.columns, fmt::format_int(numbers.rows * numbers.columns).size()};
}

Frame with_givens(const Grid& grid, std::span<const std::uint32_t> givens) {
  Frame frame = grid.blank_frame("start");
  for (std::size_t cell = 0; cell < givens.size(); ++cell) {
    if (givens[cell] == 0) continue;
    frame.fills[cell] = tint::given;
    frame.labels[cell] = std::to_string(givens[cell]);
  }
  return frame;
}

void put_number(Frame& frame, std::size_t cell, std::uint32_t number) {
  const auto largest = static_cast<double>(frame.fills.size());
  frame.fills[cell] = tint::ramp((number - 1) / largest);
  frame.labels[cell] = std::to_string(number);
}

}  // namespace

void NumberGrid::require_size(std::int64_t rows, std::int64_t columns, const TextFile& file,
                              const Line& line) {
  if (rows < 1 || columns < 1 || rows <= most_grid_cells / columns) return;
  file.refuse(line, fmt::format("{} by {} is past the limit of {} cells", format_count(rows),
                                format_count(columns), format_count(most_grid_cells)));
}

std::string NumberGrid::boxed() const {
  const std::size_t digits = grid_of(*this).label_length;
  std::string border = "+";
  for (std::size_t column = 0; column < columns; ++column) {
    border += std::string(digits + 2, '-') + "+";
  }
  std::string text = border;
  text.reserve((border.size() + 1) * (2 * rows + 1));
  for (std::size_t row = 0; row < rows; ++row) {
    text += "\n|";
    for (const std::uint32_t cell : cells.subspan(row * columns, columns)) {
      const fmt::format_int number(cell);
      text.append(digits + 1 - number.size(), ' ').append(number.data(), number.size()) += " |";
    }
    text.append("\n").append(border);
  }
  return text;
}

std::string NumberGrid::json() const { return json_list(cells); }

Picture NumberGrid::picture() const {
  const Grid grid = grid_of(*this);
  if (!grid.is_drawable()) return {};
  return {grid.scene(), {with_givens(grid, cells)}};
}

std::vector<Frame> NumberGrid::frames(std::span<const std::uint32_t> givens) const {
  constexpr std::size_t most_steps = 64;
  const Grid grid = grid_of(*this);
  if (!grid.is_drawable()) return {};
  std::vector<std::size_t> cell_of(cells.size());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) cell_of[cells[cell] - 1] = cell;

  std::vector<Frame> frames{with_givens(grid, givens)};
  const bool stepwise = cells.size() <= most_steps;
  for (const std::size_t cell : cell_of) {
    if (!givens.empty() && givens[cell] != 0) continue;
    if (stepwise) frames.push_back(frames.back());
    put_number(frames.back(), cell, cells[cell]);
    frames.back().caption = stepwise ? std::to_string(cells[cell]) : "solved";
  }
  return frames;
}

std::vector<Frame> NumberGrid::faulty(std::optional<std::size_t> marked) const {
  const Grid grid = grid_of(*this);
  if (!grid.is_small()) return {};
  Frame frame = grid.blank_frame("the answer");
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] >= 1 && cells[cell] <= cells.size()) put_number(frame, cell, cells[cell]);
  }
  if (marked) frame.fills[*marked] = tint::wrong;
  return {frame};
}

}  // namespace pb
