// The spiral as three runs to a row, so that memory is written once and in order.
//
//    1  2  3  4  5  6     Ring k is the cells that are k steps from the nearest edge. A row first
//   18 19 20 21 22  7     crosses the left sides of the outer rings, then follows the top or the
//   17 28 29 30 23  8     bottom of one ring, then crosses the right sides. The rings outside ring
//   16 27 26 25 24  9     k hold 2k(rows + cols - 2k) cells, so each crossing is a parabola.
//   15 14 13 12 11 10
#pragma once

#include <algorithm>
#include <numeric>

#include "../../common/runs.hpp"

namespace spiral_rows {

void fill_with_avx2(std::uint32_t rows, std::uint32_t cols, std::uint32_t* cells);

inline namespace LANES_PATH {

using lanes::Shape;
using lanes::width;
using lanes::write_run;

struct Grid {
  std::uint32_t rows, cols;
  std::uint32_t* cells;

  std::uint32_t* row(std::size_t number) const { return cells + number * cols; }

  template <class Ring>
  Ring cells_outside(Ring ring) const {
    return ring * (2 * (rows + cols) - 4 * ring);
  }

  // A left side counts back from the end of its ring.
  template <class Column>
  Column left_side(std::uint32_t row, Column column) const {
    return cells_outside(column + 1) + column + (1 - row);
  }

  template <class Column>
  Column right_side(std::uint32_t row, Column column) const {
    const Column ring = (cols - 1) - column;
    return cells_outside(ring) - 3 * ring + (cols + row);
  }
};

template <class Stores>
void write_rows(Stores stores, Grid grid, std::uint32_t begin, std::uint32_t end) {
  for (std::uint32_t row = begin; row < end; ++row) {
    const std::uint32_t ring = std::min(row, grid.rows - 1 - row);
    // A ring of one column is walked downwards, so it counts as a right side.
    const std::uint32_t left = std::min(ring, grid.cols / 2);
    const std::uint32_t right = grid.cols - std::min(ring, grid.cols - left);
    const bool is_top = ring == row;
    const std::uint32_t slope = is_top ? 1 : -1;
    const std::uint32_t base = is_top ? grid.cells_outside(ring) + 1 - ring
                                      : grid.right_side(row, right - 1) + (right - 1);

    std::uint32_t* to = grid.row(row);
    write_run<Shape::parabola>(stores, to, 0, left,
                               [=](auto column) { return grid.left_side(row, column); });
    write_run<Shape::line>(stores, to, left, right,
                           [=](auto column) { return column * slope + base; });
    write_run<Shape::parabola>(stores, to, right, grid.cols,
                               [=](auto column) { return grid.right_side(row, column); });
  }
}

// Continues each column's arithmetic progression from the cells one and two periods back.
inline void extrapolate(std::uint32_t* to, const std::uint32_t* end, std::size_t period) {
  const auto write_one = [&] {
    *to = 2 * *(to - period) - *(to - 2 * period);
    ++to;
  };
  while (to < end && lanes::misalignment(to, width) != 0) write_one();
#pragma GCC unroll 4
  for (std::size_t vectors = (end - to) / width; vectors > 0; --vectors, to += width) {
    lanes::store(to, 2 * lanes::load(to - period) - lanes::load(to - 2 * period));
  }
  while (to < end) write_one();
}

// The middle rows of a tall grid cross only sides, so each column just counts up or down. Where
// rows are too short to repay setting up their runs, that band is extrapolated as one long stretch.
// Returns false, having written nothing, if the grid has no such band.
inline bool fill_narrow(Grid grid) {
  constexpr std::uint32_t widest = 256;
  if (grid.cols > widest) return false;

  // Whole vectors keep the loads aligned, and the distance keeps them clear of the latest stores.
  constexpr std::uint32_t shortest_period = 256;
  std::uint32_t period_rows = width / std::gcd(grid.cols, width);
  while (period_rows * grid.cols < shortest_period) period_rows *= 2;

  const std::uint32_t rings = (grid.cols + 1) / 2;
  const std::uint32_t begin = rings + 2 * period_rows;
  if (begin + rings >= grid.rows) return false;
  const std::uint32_t end = grid.rows - rings;
  write_rows(lanes::Cached{}, grid, 0, begin);
  extrapolate(grid.row(begin), grid.row(end), period_rows * grid.cols);
  write_rows(lanes::Cached{}, grid, end, grid.rows);
  return true;
}

inline void fill(std::uint32_t rows, std::uint32_t cols, std::uint32_t* cells) {
  const Grid grid{rows, cols, cells};
  if (fill_narrow(grid)) return;
  lanes::with_stores_for(rows, cols, [=](auto stores) { write_rows(stores, grid, 0, rows); });
}

}  // namespace LANES_PATH
}  // namespace spiral_rows
