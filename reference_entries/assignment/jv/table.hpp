// The pay table, readable a whole vector at a time.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "../../common/lanes.hpp"

namespace jv {
inline namespace LANES_PATH {

using lanes::Lanes;
using lanes::width;

// Up to this many workers, a call allocates nothing and its loops over the jobs are unrolled.
constexpr std::uint32_t few = 8;

template <class T>
struct FewOf : std::array<T, 2 * few> {
  explicit FewOf(std::size_t) {}
};

// One item for each job or worker. The items must be written before they are read.
template <class T, bool is_small>
using Array = std::conditional_t<is_small, FewOf<T>, std::vector<T>>;

// A row is read in whole vectors, and so runs on into the next rows; the solver ignores those
// lanes. The rows that would run off the end of the table are read from a padded copy.
template <bool is_small>
class Table {
 public:
  Table(std::uint32_t workers, const std::uint32_t* pay)
      : workers_(workers), pay_(pay), copy_(2 * padded()) {
    while (std::size_t{workers - in_place_} * workers < padded() && in_place_ > 0) --in_place_;
    const std::uint32_t* end = pay + std::size_t{workers} * workers;
    in_place_ += std::size_t{workers - in_place_} * workers >= padded() ? 1 : 0;
    std::fill(copy_.begin(), copy_.end(), 0);
    std::copy(pay + std::size_t{in_place_} * workers, end, copy_.begin());
  }

  std::uint32_t workers() const { return workers_; }

  // The length of a row, in whole vectors.
  std::size_t padded() const { return is_small ? few : (workers_ + width - 1) / width * width; }

  const std::uint32_t* row(std::size_t worker) const {
    return worker < in_place_ ? pay_ + worker * workers_
                              : copy_.data() + (worker - in_place_) * workers_;
  }

 private:
  std::uint32_t workers_;
  std::uint32_t in_place_ = workers_;
  const std::uint32_t* pay_;
  Array<std::uint32_t, is_small> copy_;
};

}  // namespace LANES_PATH
}  // namespace jv
