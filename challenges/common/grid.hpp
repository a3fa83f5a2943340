#pragma once

// Pictures that are a grid of labelled cells.

#include <cstddef>

#include "record/picture.hpp"

namespace pb {

// The palette that they share. The values are the digits of Frame::fills.
namespace tint {
constexpr char blank = '0';
constexpr char heading = '1';
constexpr char given = '2';
constexpr char chosen = '3';
constexpr char faint = '4';  // near what was chosen
constexpr char wrong = '5';

// A shade for a fraction from 0 to 1.
char ramp(double fraction);
}  // namespace tint

struct Grid {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t label_length = 1;  // the cells are wide enough for this many characters
  std::size_t first_length = 0;  // and those of the first column for this many

  [[nodiscard]] bool is_drawable() const;

  // Whether a solve may have a frame for each step, and not just for the last.
  [[nodiscard]] bool is_small() const { return rows * columns <= most_recorded_shapes; }

  // The cells are numbered row by row.
  [[nodiscard]] Scene scene() const;
  [[nodiscard]] Frame blank_frame(std::string caption) const;
};

}  // namespace pb
