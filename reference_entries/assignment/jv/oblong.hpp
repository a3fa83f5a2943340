// A table with more jobs than workers, or fewer, comes as a square whose last rows or columns are
// zeros. Those all tie, which makes for long searches. So only the real ones are assigned, from
// tolls of zero: a job that nobody takes then keeps the least toll, which proves the result
// cheapest.
#pragma once

#include "paths.hpp"

namespace jv {
inline namespace LANES_PATH {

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

// The real rows of a square. If it is transposed, they are the square's first columns.
struct Shape {
  std::uint32_t side, rows;
  bool is_transposed;
  const std::uint32_t* pay;
};

inline Shape shape_of(std::uint32_t side, const std::uint32_t* pay) {
  if (side < width || pay[std::size_t{side} * side - 1] != 0) return {side, side, false, pay};
  if (const std::uint32_t rows = real_rows(side, pay); rows < side) return {side, rows, false, pay};
  const std::uint32_t columns = std::max(real_columns(side, pay), 4U);
  return {side, columns, columns < side, pay};
}

// Gives the unused jobs to the rows of padding. `is_taken` is room for a number for each job.
inline void assign_padding(const Shape& shape, std::uint32_t* job_of_row, std::uint32_t* is_taken) {
  std::fill_n(is_taken, shape.side, 0);
  for (std::uint32_t row = 0; row < shape.rows; ++row) is_taken[job_of_row[row]] = 1;
  for (std::uint32_t job = 0, row = shape.rows; row < shape.side; ++job) {
    job_of_row[row] = job;
    row += 1 - is_taken[job];
  }
}

// Writes the answer for the whole square, and returns its total.
inline std::int64_t write_answer(const Shape& shape, std::uint32_t* job_of_row,
                                 std::uint32_t* job_of_worker) {
  const auto [side, rows, is_transposed, pay] = shape;
  if (rows < side) assign_padding(shape, job_of_row, job_of_worker);
  std::int64_t total = 0;
  for (std::uint32_t row = 0; row < side; ++row) {
    const std::size_t worker = is_transposed ? job_of_row[row] : row;
    job_of_worker[worker] = is_transposed ? row : job_of_row[row];
    total += pay[worker * side + job_of_worker[worker]];
  }
  return total;
}

// Gives a job to each of the first rows. It gives up if the searches grow long, as they do when all
// want the same jobs.
template <bool is_packed>
bool assign_rows(const Table& table, std::uint32_t* job_of_row) {
  const std::uint32_t rows = table.rows();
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

// Returns false if the square's own method should be used.
inline bool assign_oblong(const Table& table, const std::uint32_t* pay, std::uint32_t* job_of_row) {
  const std::uint32_t top_bits = bits_in(pay, std::size_t{table.rows()} * table.workers());
  if (top_bits > INT32_MAX) return false;
  return Paths<true>::can_pack(table, top_bits) ? assign_rows<true>(table, job_of_row)
                                                : assign_rows<false>(table, job_of_row);
}

}  // namespace LANES_PATH
}  // namespace jv
