// The pay table, readable a whole vector at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <memory_resource>
#include <numeric>
#include <vector>

#include "../../common/lanes.hpp"

namespace jv {
inline namespace LANES_PATH {

using namespace lanes;

// No worker, no job, or an endless distance.
constexpr std::uint32_t none = UINT32_MAX;

// One number for each job, padded like a row.
using ByJob = std::pmr::vector<std::uint32_t>;

// A row is padded to whole vectors by whatever follows it, and readers ignore those lanes. The rows
// that would run off the end of the table are read from a copy.
class Table {
 public:
  // Only the first `rows` are read. The other workers share one row of zeros.
  Table(std::uint32_t workers, std::uint32_t rows, const std::uint32_t* pay)
      : workers_(workers), rows_(rows), padded_((workers + width - 1) / width * width), pay_(pay) {
    const std::uint32_t copied = std::min(rows, (padded_ - 1) / workers);
    in_place_ = rows - copied;
    copy_.resize(copied * workers + (rows < workers ? padded_ : width));
    std::copy_n(pay + std::size_t{in_place_} * workers, copied * workers, copy_.begin());
  }

  // For all that a solve keeps. Asking the heap would take a third of a small one's time.
  std::pmr::memory_resource* memory() const { return &memory_; }

  ByJob by_job(std::uint32_t value = 0) const { return ByJob(padded_, value, memory()); }

  std::uint32_t workers() const { return workers_; }

  std::uint32_t rows() const { return rows_; }

  std::uint32_t padded() const { return padded_; }

  // Enough bits for any job's number.
  std::uint32_t job_bits() const { return std::bit_width(padded_ - 1); }

  // All ones in the padding of the vector that starts at this job.
  Lanes padding(std::uint32_t job) const {
    return lane_numbers + job < workers_ ? all(0) : all(none);
  }

  const std::uint32_t* row(std::size_t worker) const {
    if (worker < in_place_) return pay_ + worker * workers_;
    return &copy_[(std::min<std::size_t>(worker, rows_) - in_place_) * workers_];
  }

 private:
  std::uint32_t workers_, rows_, padded_, in_place_;
  const std::uint32_t* pay_;
  std::array<std::byte, 4096> room_;
  mutable std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
  ByJob copy_{memory()};
};

// A number whose top bit is that of the greatest value.
inline std::uint32_t bits_in(const std::uint32_t* values, std::size_t count) {
  if (count < width) return std::accumulate(values, values + count, 0U, std::bit_or<>());
  Lanes bits = load(values + count - width);
#pragma GCC unroll 4
  for (std::size_t at = 0; at + width < count; at += width) bits |= load(values + at);
  return greatest(bits)[0];
}

// Changes one job's number by storing its whole vector. The next scan can then read that vector at
// once, where it would have to wait for a narrower store to reach the cache.
inline void set_for_scan(ByJob& numbers, std::uint32_t job, std::uint32_t value) {
  const std::uint32_t first = job / width * width;
  store(&numbers[first], lane_numbers + first == job ? all(value) : load(&numbers[first]));
}

}  // namespace LANES_PATH
}  // namespace jv
