#include "challenges/common/grid.hpp"

#include <algorithm>

namespace pb {
namespace {

constexpr double cell_height = 32;

double width_for(std::size_t characters) {
  constexpr std::size_t longest = 16;
  return std::max(cell_height, 10.0 * static_cast<double>(std::min(characters, longest)) + 8);
}

}  // namespace

char tint::ramp(double fraction) {
  constexpr std::string_view shades = "6789abcd";
  return shades[static_cast<std::size_t>(std::clamp(fraction, 0.0, 0.999) * shades.size())];
}

bool Grid::is_drawable() const {
  constexpr std::size_t most_cells = 1 << 16;
  return rows > 0 && columns > 0 && rows <= most_cells && columns <= most_cells / rows;
}

Scene Grid::scene() const {
  const double width = width_for(label_length);
  const double first = std::max(width, width_for(first_length));
  const auto left_of = [&](std::size_t column) {
    return column == 0 ? 1 : 1 + first + width * static_cast<double>(column - 1);
  };
  Scene scene{
      .width = left_of(columns) + 1,
      .height = cell_height * static_cast<double>(rows) + 2,
      .palette = {"#ffffff", "#e4e8f0", "#b9c6e4", "#6fd39a", "#e3f6ea", "#f59a93", "#fffbe0",
                  "#fdf1b5", "#fce28f", "#fbcf78", "#f9b96f", "#f5a372", "#ec8f7c", "#dc8090"}};
  for (std::size_t row = 0; row < rows; ++row) {
    const double top = 1 + cell_height * static_cast<double>(row);
    const double bottom = top + cell_height;
    for (std::size_t column = 0; column < columns; ++column) {
      const double left = left_of(column);
      const double right = left_of(column + 1);
      scene.shapes.push_back({static_cast<std::uint32_t>(scene.shapes.size()),
                              {left, top, right, top, right, bottom, left, bottom}});
    }
  }
  return scene;
}

Frame Grid::blank_frame(std::string caption) const {
  return {std::move(caption), std::string(rows * columns, tint::blank),
          std::vector<std::string>(rows * columns)};
}

}  // namespace pb
