#include "challenges/sudoku/referee/drawing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "challenges/common/grid.hpp"

namespace pb::sudoku {
namespace {

using Squares = std::span<const std::uint32_t>;

bool is_straight(const Layout& layout, Squares group) {
  const auto share = [&](std::uint32_t Place::*line) {
    return std::ranges::all_of(group, [&](std::uint32_t square) {
      return layout.places()[square].*line == layout.places()[group[0]].*line;
    });
  };
  return share(&Place::row) || share(&Place::column);
}

bool is_in_one_piece(const Layout& layout, Squares group) {
  Group order(group.begin(), group.end());
  auto unreached = order.begin() + 1;
  for (auto at = order.begin(); at != unreached; ++at) {
    const Place here = layout.places()[*at];
    unreached = std::partition(unreached, order.end(), [&](std::uint32_t square) {
      const Place there = layout.places()[square];
      return std::abs(std::int64_t{here.row} - there.row) +
                 std::abs(std::int64_t{here.column} - there.column) ==
             1;
    });
  }
  return unreached == order.end();
}

// A layout does not say which groups are its boxes: they are the first crooked ones that fit.
struct Marks {
  explicit Marks(const Layout& layout) : region(layout.squares()), shaded(layout.squares()) {
    for (std::uint32_t number = 0; number < layout.groups(); ++number) {
      const Squares group = layout.group(number);
      if (is_straight(layout, group)) continue;
      const bool is_region =
          is_in_one_piece(layout, group) &&
          std::ranges::all_of(group, [&](std::uint32_t square) { return region[square] == 0; });
      for (const std::uint32_t square : group) {
        if (is_region) region[square] = number + 1;
        if (!is_region) shaded[square] = true;
      }
    }
  }

  std::vector<std::uint32_t> region;
  std::vector<bool> shaded;
};

}  // namespace

Scene scene_of(const Style& style) {
  const Layout& layout = *style.layout;
  Scene scene = Grid{layout.rows(), layout.columns(), style.alphabet->longest_name()}.scene();
  const std::vector<Scene::Shape> all = std::exchange(scene.shapes, {});
  const Marks marks(layout);
  for (std::uint32_t square = 0; square < layout.squares(); ++square) {
    const auto [row, column] = layout.places()[square];
    const std::vector<double>& corners = all[row * layout.columns() + column].points;
    scene.shapes.push_back({square, corners});
    // Clockwise from the top, as the corners are.
    const std::array<Place, 4> neighbours{
        {{row - 1, column}, {row, column + 1}, {row + 1, column}, {row, column - 1}}};
    for (std::size_t side = 0; side < 4; ++side) {
      const std::optional<std::uint32_t> other = layout.square_at(neighbours[side]);
      if (other && (*other < square || marks.region[*other] == marks.region[square])) continue;
      const std::size_t from = 2 * side;
      const std::size_t to = (from + 2) % 8;
      scene.borders.insert(scene.borders.end(),
                           {corners[from], corners[from + 1], corners[to], corners[to + 1]});
    }
  }
  return scene;
}

Frame frame_of(const Style& style, std::span<const std::uint8_t> givens,
               std::span<const std::uint8_t> cells, std::string caption) {
  const Marks marks(*style.layout);
  Frame frame = Grid{1, cells.size()}.blank_frame(std::move(caption));
  for (std::size_t square = 0; square < cells.size(); ++square) {
    const bool shaded = marks.shaded[square];
    frame.fills[square] = givens[square] != 0 ? (shaded ? tint::chosen : tint::given)
                                              : (shaded ? tint::faint : tint::blank);
    if (cells[square] != 0) frame.labels[square] = style.alphabet->name_of(cells[square]);
  }
  return frame;
}

}  // namespace pb::sudoku
