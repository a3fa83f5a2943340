// Each worker's few cheapest jobs, for tables too large for the cache.
//
// A job's cost to a worker is the pay plus the job's toll. Every list has a floor, and no job that
// was left off it costs less. Tolls only rise, so that stays true however old the list is.
#pragma once

#include <functional>
#include <span>

#include "table.hpp"

namespace jv {
inline namespace LANES_PATH {

class Shortlists {
 public:
  struct Offer {
    std::uint32_t job, pay;
  };

  Shortlists(std::uint32_t workers, std::uint32_t jobs)
      : jobs_(jobs),
        lists_(workers),
        costs_(std::size_t{jobs + block - 1} / block * block),
        found_(costs_.size()) {}

  std::span<const Offer> of(std::uint32_t worker) const {
    return {lists_[worker].offers.data(), lists_[worker].size};
  }

  std::uint32_t floor(std::uint32_t worker) const { return lists_[worker].floor; }

  // `tolls_at` gives the vector of tolls that starts at a job. No cost may overflow.
  template <class TollsAt>
  void make(std::uint32_t worker, const std::uint32_t* row, TollsAt tolls_at) {
    std::uint32_t* const costs = costs_.data();
    const std::size_t jobs = jobs_;
#pragma GCC unroll 2
    for (std::size_t j = 0; j < jobs; j += width) {
      __builtin_prefetch(row + std::min(j + read_ahead, jobs));
      store(costs + j, load(row + j) + tolls_at(j));
    }
    std::fill(costs + jobs, costs + costs_.size(), none);

    List& list = lists_[worker];
    list.floor = low_cost();
    list.size = find_up_to(list.floor);
    if (list.size > longest) {
      std::nth_element(found_.begin(), found_.begin() + longest, found_.begin() + list.size,
                       [&](std::uint32_t a, std::uint32_t b) { return costs[a] < costs[b]; });
      list.floor = costs[found_[longest]];
      list.size = longest;
    }
    for (std::uint32_t i = 0; i < list.size; ++i) list.offers[i] = {found_[i], row[found_[i]]};
  }

 private:
  static constexpr std::uint32_t shortest = 24, longest = 63, block = 32;

  static constexpr std::size_t read_ahead = 256;  // the processor's own stops at every page

  struct List {
    std::uint32_t size, floor;
    std::array<Offer, longest> offers;
  };

  // A cost that at least `shortest` jobs do not exceed, and seldom many more. It is chosen from the
  // least costs at each position of a block, which takes no sorting of the row.
  std::uint32_t low_cost() const {
    std::array<Lanes, block / width> lowest;
    lowest.fill(all(none));
    for (std::size_t first = 0; first < costs_.size(); first += block) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < lowest.size(); ++i)
        lowest[i] = lesser(lowest[i], load(&costs_[first + i * width]));
    }
    auto each = std::bit_cast<std::array<std::uint32_t, block>>(lowest);
    std::nth_element(each.begin(), each.begin() + shortest, each.end());
    return each[shortest];
  }

  // Puts the jobs that cost no more than this in `found_`, and returns their number.
  std::uint32_t find_up_to(std::uint32_t most) {
    const std::uint32_t* const costs = costs_.data();
    std::uint32_t* const found = found_.data();
    std::uint32_t count = 0;
    for (std::uint32_t first = 0; first < jobs_; first += block) {
      Lanes bits{};
#pragma GCC unroll 8
      for (std::uint32_t i = 0; i < block; i += width)
        bits |= load(costs + first + i) <= most ? all(1) << (lane_numbers + i) : all(0);
      for (std::uint32_t left = fold(bits, std::bit_or<>())[0]; left != 0; left &= left - 1)
        found[count++] = first + std::countr_zero(left);
    }
    return count;
  }

  std::uint32_t jobs_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> costs_, found_;
};

}  // namespace LANES_PATH
}  // namespace jv
