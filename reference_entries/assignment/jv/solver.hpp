// Chooses how to solve a table, by its size and shape.
#pragma once

#include <puzzlebench/entry.h>

#include "columns.hpp"
#include "oblong.hpp"
#include "square.hpp"
#include "subsets.hpp"

namespace jv {

std::int64_t assign_with_avx2(std::uint32_t workers, const std::uint32_t* pay,
                              std::uint32_t* job_of_worker);

inline namespace LANES_PATH {

template <class Rows>
std::optional<std::int64_t> assign_by_lists(const Shape& shape, Rows rows,
                                            std::uint32_t* job_of_worker) {
  std::vector<std::uint32_t> job_of_row(shape.side);
  ListedPaths paths(rows, shape.rows, shape.side, std::vector<std::uint32_t>(shape.side + width));
  if (!paths.assign(job_of_row.data())) return std::nullopt;
  return write_answer(shape, job_of_row.data(), job_of_worker);
}

inline std::int64_t assign(std::uint32_t workers, const std::uint32_t* pay,
                           std::uint32_t* job_of_worker) {
  if (workers <= few) {
    if (const auto total = assign_few(workers, pay, job_of_worker)) return *total;
  }

  const Shape shape = shape_of(workers, pay);
  const bool is_oblong = shape.rows < workers;
  if (is_oblong && workers >= worth_lists) {
    const auto total = shape.is_transposed
                           ? assign_by_lists(shape, Columns(workers, pay), job_of_worker)
                           : assign_by_lists(shape, Table(workers, shape.rows, pay), job_of_worker);
    if (total) return *total;
  }

  if (shape.is_transposed) {
    // It is kept between calls, since new pages would cost more than filling them.
    static std::vector<std::uint32_t> transposed;
    transposed.resize(std::max(transposed.size(), std::size_t{shape.rows} * workers));
    transpose(workers, shape.rows, pay, transposed.data());
    pay = transposed.data();
  }
  const Table table(workers, shape.rows, pay);
  ByJob job_of_row = table.by_job();
  if (!(is_oblong && assign_oblong(table, pay, job_of_row.data())) &&
      !assign_square(table, job_of_row.data()))
    return PB_ILLEGAL;
  return write_answer(shape, job_of_row.data(), job_of_worker);
}

}  // namespace LANES_PATH
}  // namespace jv
