// A table with more jobs than workers, or fewer, comes as a square whose last rows or columns are
// zeros. Those all tie, which makes for long searches. So only the real ones are assigned, from
// tolls of zero: a job that nobody takes then keeps the least toll, which proves the result
// cheapest.
#pragma once

#include <memory>
#include <optional>

#include "paths.hpp"

namespace jv {
inline namespace LANES_PATH {

// It has the top bit of the greatest.
inline std::uint32_t bits_in(const std::uint32_t* values, std::size_t count) {
  Lanes bits{};
  std::size_t at = 0;
#pragma GCC unroll 4
  for (; at + width <= count; at += width) bits |= load(values + at);
  for (; at < count; ++at) bits |= values[at];
  return greatest(bits)[0];
}

// So many rows of a table come before those of zeros.
inline std::uint32_t real_rows(std::uint32_t side, const std::uint32_t* pay) {
  std::uint32_t rows = side;
  while (rows > 0 && bits_in(pay + std::size_t{rows - 1} * side, side) == 0) --rows;
  return rows;
}

inline std::uint32_t real_columns(std::uint32_t side, const std::uint32_t* pay) {
  std::uint32_t columns = 0;
  for (const std::uint32_t* row = pay; row != pay + std::size_t{side} * side && columns < side;
       row += side) {
    if (columns > 0 && bits_in(row + columns, side - columns) == 0) continue;
    std::uint32_t end = side;
    while (end > 0 && row[end - 1] == 0) --end;
    columns = end;
  }
  return columns;
}

// The first columns of a table, as rows. It moves blocks of four by four, in strips that stay in
// the cache.
inline void transpose(std::size_t side, std::size_t columns, const std::uint32_t* from,
                      std::uint32_t* to) {
  using Four [[gnu::vector_size(16)]] = std::uint32_t;
  constexpr std::size_t strip = 16;
  const auto move_block = [&](std::size_t row, std::size_t column) {
    std::array<Four, 4> block;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      std::memcpy(&block[i], from + (row + i) * side + column, sizeof(Four));
#pragma GCC unroll 2
    for (int pass = 0; pass < 2; ++pass) {
      block = {__builtin_shufflevector(block[0], block[2], 0, 4, 1, 5),
               __builtin_shufflevector(block[0], block[2], 2, 6, 3, 7),
               __builtin_shufflevector(block[1], block[3], 0, 4, 1, 5),
               __builtin_shufflevector(block[1], block[3], 2, 6, 3, 7)};
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      std::memcpy(to + (column + i) * side + row, &block[i], sizeof(Four));
  };
  // The last block of each direction may overlap the one before it.
  for (std::size_t first = 0; first < side; first += strip) {
    for (std::size_t column = 0; column < columns; column += 4) {
      for (std::size_t row = first; row < std::min(first + strip, side); row += 4)
        move_block(std::min(row, side - 4), std::min(column, columns - 4));
    }
  }
}

// Gives a job to each of the first rows. It gives up if the searches grow long, as they do when all
// want the same jobs.
template <bool is_packed>
bool assign_rows(const Table& table, std::uint32_t rows, std::uint32_t* job_of_row) {
  Paths<is_packed> paths(table, table.by_job(), job_of_row);
  if constexpr (is_packed) {
    for (std::uint32_t row = 0; row < rows; ++row) paths.give_cheapest(row);
  }
  std::uint64_t passed = 0;
  for (std::uint32_t row = 0, searches = 0; row < rows; ++row) {
    if (job_of_row[row] != none) continue;
    passed += paths.add(row);
    if (passed > 2 * table.workers() + 24 * std::uint64_t{++searches}) return false;
  }
  return true;
}

// Returns the total, or nothing if the square's own method should be used.
inline std::optional<std::int64_t> assign_oblong(std::uint32_t side, const std::uint32_t* pay,
                                                 std::uint32_t* job_of_worker) {
  if (side <= 4 || pay[std::size_t{side} * side - 1] != 0) return std::nullopt;
  std::uint32_t rows = real_rows(side, pay);
  const bool is_transposed = rows == side;
  if (is_transposed) rows = std::max(real_columns(side, pay), 4U);
  if (rows == side) return std::nullopt;

  // It is kept between calls, since new pages would cost more than filling them.
  static std::vector<std::uint32_t> transposed;
  if (is_transposed) {
    transposed.resize(std::max(transposed.size(), std::size_t{rows} * side));
    transpose(side, rows, pay, transposed.data());
    pay = transposed.data();
  }
  const Table table(side, rows, pay);
  const std::uint32_t top_bits = bits_in(pay, std::size_t{rows} * side);
  ByJob job_of_row = table.by_job();
  if (top_bits > INT32_MAX || !(Paths<true>::can_pack(table, top_bits)
                                    ? assign_rows<true>
                                    : assign_rows<false>)(table, rows, job_of_row.data()))
    return std::nullopt;

  std::int64_t total = 0;
  ByJob is_taken = table.by_job();
  for (std::uint32_t row = 0; row < rows; ++row) {
    total += table.row(row)[job_of_row[row]];
    is_taken[job_of_row[row]] = 1;
  }
  for (std::uint32_t job = 0, row = rows; row < side; ++job) {
    job_of_row[row] = job;
    row += 1 - is_taken[job];
  }
  for (std::uint32_t row = 0; row < side; ++row) {
    (is_transposed ? job_of_worker[job_of_row[row]] : job_of_worker[row]) =
        is_transposed ? row : job_of_row[row];
  }
  return total;
}

}  // namespace LANES_PATH
}  // namespace jv
