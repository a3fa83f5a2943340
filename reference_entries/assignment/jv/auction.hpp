// Estimates the tolls by Bertsekas's auction, for tables where all workers want the same jobs.
//
// A worker takes its cheapest job from whoever holds it, and raises the toll until the job is
// dearer than its second choice, by an increment. Large increments spread the workers quickly, and
// each round refines the tolls with a smaller one. Any tolls are a correct start for the exact
// search, so this may round the pay and give up early.
#pragma once

#include <numeric>
#include <utility>

#include "table.hpp"

namespace jv {
inline namespace LANES_PATH {

class Auction {
 public:
  // Pay is shifted above the job's number, and rounded to fit 30 bits: that leaves room for a toll.
  Auction(const Table& table, std::uint32_t top_pay)
      : table_(table),
        top_pay_(top_pay),
        job_mask_((1U << table.job_bits()) - 1),
        dropped_bits_(std::max<int>(0, std::bit_width(top_pay) + table.job_bits() - 30)),
        tolls_(table.padded()),
        holders_(table.workers()),
        waiting_(table.workers()) {}

  // Improves tolls that are between 0 and the top pay, and leaves them so.
  ByJob improve(ByJob tolls) {
    const std::uint32_t workers = table_.workers();
    const std::uint32_t job_bits = table_.job_bits();
    for (std::uint32_t job = 0; job < workers; ++job) {
      tolls_[job] = (tolls[job] >> dropped_bits_ << job_bits) + job;
    }

    const std::uint32_t top = top_pay_ >> dropped_bits_;
    const std::uint32_t finest = top / workers / workers;
    for (std::uint32_t increment = top / 16; increment > finest; increment /= 4) {
      run_round(increment << job_bits);
      lower_tolls(top << job_bits);
    }

    for (std::uint32_t job = 0; job < workers; ++job) {
      tolls[job] = std::min(top_pay_, tolls_[job] >> job_bits << dropped_bits_);
    }
    return tolls;
  }

 private:
  // The last few workers would take many bids and change little, so a round ends without them.
  void run_round(std::uint32_t increment) {
    const std::uint32_t workers = table_.workers();
    std::fill(holders_.begin(), holders_.end(), none);
    std::iota(waiting_.begin(), waiting_.end(), 0);
    constexpr std::uint32_t stragglers = 4;
    const std::uint32_t most_bids = 32 * workers;
    std::uint32_t waiting = workers;
    for (std::uint32_t bids = 0; waiting > stragglers && bids < most_bids;) {
      bids += waiting;
      const std::uint32_t bidders = std::exchange(waiting, 0);
      for (std::uint32_t i = 0; i < bidders; ++i) {
        const std::uint32_t worker = waiting_[i];
        const std::uint32_t outbid = std::exchange(holders_[bid(worker, increment)], worker);
        waiting_[waiting] = outbid;
        waiting += outbid != none ? 1 : 0;
      }
    }
  }

  // Returns the job that the worker takes.
  std::uint32_t bid(std::uint32_t worker, std::uint32_t increment) {
    const std::uint32_t* const row = table_.row(worker);
    const std::uint32_t* const tolls = tolls_.data();
    const Lanes down = all(dropped_bits_);
    const Lanes up = all(table_.job_bits());
    const auto outlays = [&](std::size_t j) {
      return (load(row + j) >> down << up) + load(tolls + j);
    };

    const std::uint32_t last = table_.padded() - width;
    Lanes first = outlays(last) | table_.padding(last);
    Lanes second = all(none);
#pragma GCC unroll 2
    for (std::size_t j = 0; j < last; j += width) {
      const Lanes outlay = outlays(j);
      second = lesser(second, greater(first, outlay));
      first = lesser(first, outlay);
    }
    const Lanes best = least(first);
    const std::uint32_t runner_up = least(first == best ? second : first)[0];
    const std::uint32_t job = best[0] & job_mask_;
    const std::uint32_t lead = (runner_up | job_mask_) - (best[0] | job_mask_);
    set_for_scan(tolls_, job, tolls[job] + lead + increment);
    return job;
  }

  // Only their differences matter, so this keeps them from drifting out of range.
  void lower_tolls(std::uint32_t top) {
    const auto end = tolls_.begin() + table_.workers();
    const std::uint32_t lowest = *std::min_element(tolls_.begin(), end) & ~job_mask_;
    for (std::uint32_t job = 0; job < table_.workers(); ++job) {
      tolls_[job] = std::min(tolls_[job] - lowest, top + job);
    }
  }

  const Table& table_;
  std::uint32_t top_pay_, job_mask_, dropped_bits_;
  ByJob tolls_;
  std::vector<std::uint32_t> holders_, waiting_;
};

}  // namespace LANES_PATH
}  // namespace jv
