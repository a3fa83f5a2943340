// Reads a square table's columns as rows.
#pragma once

#include "table.hpp"

namespace jv {
inline namespace LANES_PATH {

// Columns are moved so many at a time, which keeps the rows that they become in the cache.
constexpr std::size_t band_width = 16;

constexpr std::size_t page = 4096 / sizeof(std::uint32_t);

// Transposes four columns of `width` rows. AVX2 does two squares at once, one in each half.
inline void transpose_block(std::size_t side, const std::uint32_t* from, std::uint32_t* to) {
  const auto four_from = [&](std::size_t row) {
    using Four [[gnu::vector_size(16)]] = std::uint32_t;
    Four values;
    std::memcpy(&values, from + row * side, sizeof values);
    return values;
  };
#ifdef __AVX2__
  const auto line = [&](std::size_t row) {
    return __builtin_shufflevector(four_from(row), four_from(row + 4), 0, 1, 2, 3, 4, 5, 6, 7);
  };
  const auto low = [](Lanes a, Lanes b) {
    return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
  };
  const auto high = [](Lanes a, Lanes b) {
    return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  };
#else
  const auto line = four_from;
  const auto low = [](Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
  const auto high = [](Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
#endif
  const Lanes a = line(0), b = line(1), c = line(2), d = line(3);
  store(to, low(low(a, c), low(b, d)));
  store(to + side, high(low(a, c), low(b, d)));
  store(to + 2 * side, low(high(a, c), high(b, d)));
  store(to + 3 * side, high(high(a, c), high(b, d)));
}

// Writes the first columns of a table as rows. The table has at least `width` rows and four such
// columns, and the last block in each direction may overlap the one before it.
inline void transpose(std::size_t side, std::size_t columns, const std::uint32_t* from,
                      std::uint32_t* to) {
  for (std::size_t first = 0; first < columns; first += band_width) {
    const std::size_t end = std::min(first + band_width, columns);
    for (std::size_t next_row = 0; next_row < side; next_row += width) {
      const std::size_t row = std::min(next_row, side - width);
      // The processor does not foresee reads that are a page apart.
      if (side >= page && row + 4 * width <= side) {
        for (std::size_t ahead = 3 * width; ahead < 4 * width; ++ahead) {
          __builtin_prefetch(from + (row + ahead) * side + first);
          __builtin_prefetch(from + (row + ahead) * side + end - 1);
        }
      }
      for (std::size_t next_column = first; next_column < end; next_column += 4) {
        const std::size_t column = std::min(next_column, columns - 4);
        transpose_block(side, from + row * side + column, to + column * side + row);
      }
    }
  }
}

// For a large table, a whole transposed copy would cost more than the search. This transposes one
// band at a time while the columns are read in order, and gathers an earlier one by itself.
class Columns {
 public:
  Columns(std::uint32_t side, const std::uint32_t* pay)
      : side_(side), pay_(pay), band_(band_width * side_ + width), single_(side_ + width) {}

  // The row lasts until the next call. No column may be skipped the first time.
  const std::uint32_t* row(std::size_t column) {
    if (column == end_) {
      end_ = std::min(end_ + band_width, side_);
      transpose(side_, band_width, pay_ + (end_ - band_width), band_.data());
    }
    if (column + band_width >= end_) return &band_[(column + band_width - end_) * side_];
    for (std::size_t i = 0; i < side_; ++i) single_[i] = pay_[i * side_ + column];
    return single_.data();
  }

 private:
  std::size_t side_, end_ = 0;
  const std::uint32_t* pay_;
  std::vector<std::uint32_t> band_, single_;
};

}  // namespace LANES_PATH
}  // namespace jv
