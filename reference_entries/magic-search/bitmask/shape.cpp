#include "shape.hpp"

#include <algorithm>
#include <array>

#include "grid.hpp"

namespace bitmask {
namespace {

// Starts with every cell free, and fixes the sum of each line in a spare lane.
void add_lines(const Grid& grid, Shape& shape) {
  constexpr uint32_t spare = most_cells;
  Lattice& lattice = shape.lattice;
  lattice.step_count = grid.cells();
  for (uint32_t cell = 0; cell < grid.cells(); ++cell) lattice.steps[cell][cell] = 1;
  for (uint32_t line = 0; line < grid.lines(); ++line) {
    for (uint32_t place = 0; place < grid.order; ++place) {
      shape.lines[line] |= 1U << grid.cell_of(line, place);
      shape.line_lanes[line][grid.cell_of(line, place)] = 1;
    }
    const auto add_up = [&](Cells& cells) {
      uint32_t sum = 0;
      for (uint32_t place = 0; place < grid.order; ++place) sum += cells[grid.cell_of(line, place)];
      cells[spare] = static_cast<uint16_t>(sum);
    };
    add_up(lattice.base);
    for (uint32_t i = 0; i < lattice.step_count; ++i) add_up(lattice.steps[i]);
    Elimination<Shape>::fix(lattice, spare, static_cast<uint32_t>(grid.magic_sum()));
  }
  for (Cells& step : lattice.steps) step[spare] = 0;
}

using Shuffle = std::array<uint32_t, most_small_order>;

void add_symmetry(const Grid& grid, const Shuffle& shuffle, bool mirror, bool flip, Shape& shape) {
  Symmetry& symmetry = shape.symmetries[shape.symmetry_count++];
  for (uint32_t cell = 0; cell < grid.cells(); ++cell) {
    uint32_t row = shuffle[cell / grid.order];
    uint32_t column = shuffle[cell % grid.order];
    if (mirror) column = grid.order - 1 - column;
    if (flip) std::swap(row, column);
    symmetry.image[cell] = static_cast<uint8_t>(row * grid.order + column);
    if (symmetry.image[cell] != cell) symmetry.moved |= 1U << cell;
  }
}

// The diagonals survive a shuffle of the rows and columns alike, if opposite ones stay opposite.
// With mirror images and transposition, that makes 8 symmetries of order 3, and 32 of 4 and of 5.
void add_symmetries(const Grid& grid, Shape& shape) {
  const uint32_t last = grid.order - 1;
  Shuffle shuffle{0, 1, 2, 3, 4};
  do {
    bool opposite = true;
    for (uint32_t i = 0; i <= last; ++i) opposite &= shuffle[i] + shuffle[last - i] == last;
    if (!opposite) continue;
    for (const bool mirror : {false, true}) {
      for (const bool flip : {false, true}) add_symmetry(grid, shuffle, mirror, flip, shape);
    }
  } while (std::next_permutation(shuffle.begin(), shuffle.begin() + grid.order));
}

Shape make_shape(uint32_t order) {
  const Grid grid{order, nullptr};
  Shape shape{};
  shape.cell_count = grid.cells();
  add_lines(grid, shape);
  add_symmetries(grid, shape);
  return shape;
}

const Shape shapes[] = {make_shape(3), make_shape(4), make_shape(5)};

}  // namespace

const Shape& shape_of(uint32_t order) { return shapes[order - least_small_order]; }

}  // namespace bitmask
