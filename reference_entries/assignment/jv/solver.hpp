// Jonker and Volgenant's method: shortest augmenting paths, from a start that is mostly assigned.
//
// Each job has a price and each worker a margin, and
//
//   slack(worker, job) = pay - price - margin
//
// is never negative, and is 0 for every assigned pair. That proves the final assignment cheapest.
//
// Unsigned 32-bit lanes are exact for any pay up to P < 2^31. A price starts at its job's least pay
// and only falls, so margins are not negative. A free job keeps its first price, so no margin
// passes P, no price falls below -P, and no slack passes 2P.
#pragma once

#include <puzzlebench/entry.h>

#include <bit>

#include "table.hpp"

namespace jv {

std::int64_t assign_with_avx2(std::uint32_t workers, const std::uint32_t* pay,
                              std::uint32_t* job_of_worker);

inline namespace LANES_PATH {

using lanes::all;
using lanes::lane_numbers;
using lanes::lesser;
using lanes::load;
using lanes::store;

constexpr std::uint32_t none = UINT32_MAX;

template <bool is_small>
class Solver {
 public:
  Solver(std::uint32_t workers, const std::uint32_t* pay, std::uint32_t* job_of_worker)
      : table_(workers, pay),
        job_of_worker_(job_of_worker),
        discount_(table_.padded()),
        tags_(table_.padded()),
        slack_(table_.padded()),
        closed_(table_.padded()),
        holders_(workers),
        steps_(workers) {}

  std::int64_t solve() {
    const std::uint32_t top_pay = find_least_pay();
    if (top_pay > INT32_MAX) return PB_ILLEGAL;
    const int tag_bits = std::bit_width(taken_flag());
    if (top_pay >> (31 - tag_bits) == 0) {
      shift_ = tag_bits;
      assign_all<true>();
    } else {
      assign_all<false>();
    }
    std::int64_t total = 0;
    for (std::uint32_t w = 0; w < table_.workers(); ++w) total += table_.row(w)[job_of_worker_[w]];
    return total;
  }

 private:
  struct Holder {
    const std::uint32_t* row;
    std::uint32_t worker;
    std::uint32_t margin;
  };

  // A search reached `job` at this distance, and went on through its holder.
  struct Step {
    Holder holder;
    std::uint32_t job;
    std::uint32_t distance;
  };

  struct Nearest {
    std::uint32_t slack, tag;
  };

  std::uint32_t taken_flag() const {
    return std::bit_ceil(static_cast<std::uint32_t>(table_.padded()));
  }

  std::uint32_t find_least_pay() {
    for (std::size_t j = 0; j < table_.padded(); j += width) {
      store(&discount_[j], all(none));
      store(&slack_[j], all(0));
    }
    Lanes top{};
    for (std::uint32_t worker = 0; worker < table_.workers(); ++worker) {
      const std::uint32_t* row = table_.row(worker);
      for (std::size_t j = 0; j < table_.padded(); j += width) {
        const Lanes pay = load(row + j);
        const Lanes best = lesser(pay, load(&discount_[j]));
        top = lanes::greater(top, pay);
        store(&discount_[j], best);
        store(&slack_[j], pay == best ? all(worker) : load(&slack_[j]));
      }
    }
    return lanes::greatest(top)[0];
  }

  template <bool is_packed>
  void assign_all() {
    const std::uint32_t workers = table_.workers();
    std::fill_n(job_of_worker_, workers, none);
    for (std::uint32_t job = 0; job < table_.padded(); ++job) {
      discount_[job] = (-discount_[job] << shift_) + (is_packed ? job : 0);
      tags_[job] = job;
    }
    for (std::uint32_t job = 0; job < workers; ++job) {
      const std::uint32_t worker = slack_[job];
      if (job_of_worker_[worker] != none) continue;
      job_of_worker_[worker] = job;
      holders_[job] = {table_.row(worker), worker, 0};
      mark_taken<is_packed>(job);
    }
    for (std::uint32_t worker = 0; worker < workers; ++worker) {
      if (job_of_worker_[worker] == none) add_worker<is_packed>(worker);
    }
  }

  template <bool is_packed>
  void mark_taken(std::uint32_t job) {
    (is_packed ? discount_ : tags_)[job] += taken_flag();
  }

  template <bool is_packed>
  Nearest relax(Holder from, std::uint32_t advance) {
    const std::size_t padded = table_.padded();
    const Lanes shift = all(shift_);
    std::uint32_t* slacks = slack_.data();
    const std::uint32_t* discount = discount_.data();
    const std::uint32_t* closed = closed_.data();
    Lanes best = all(none);
#pragma GCC unroll 2
    for (std::size_t j = 0; j < padded; j += width) {
      const Lanes pay = is_packed ? load(from.row + j) << shift : load(from.row + j);
      const Lanes direct = pay + load(discount + j) - from.margin;
      const Lanes slack = lesser(load(slacks + j) - advance, direct) | load(closed + j);
      store(slacks + j, slack);
      best = lesser(best, slack);
    }
    best = lanes::least(best);
    if constexpr (is_packed) {
      const std::uint32_t tag = best[0] & (2 * taken_flag() - 1);
      return {best[0] - tag, tag};
    }
    Lanes tag = all(none);
    for (std::size_t j = 0; j < padded; j += width) {
      tag = lesser(tag, load(slacks + j) == best ? load(&tags_[j]) : all(none));
    }
    return {best[0], lanes::least(tag)[0]};
  }

  template <bool is_packed>
  void add_worker(std::uint32_t worker) {
    for (std::uint32_t j = 0; j < table_.padded(); j += width) {
      store(&slack_[j], all(none));
      store(&closed_[j], lane_numbers + j < table_.workers() ? all(0) : all(none));
    }
    const std::uint32_t taken = taken_flag();
    Step step{{table_.row(worker), worker, 0}, none, 0};
    std::size_t count = 0;
    for (std::uint32_t advance = 0;;) {
      steps_[count++] = step;
      const Nearest nearest = relax<is_packed>(step.holder, advance);
      advance = nearest.slack;
      step.distance += advance;
      step.job = nearest.tag & (taken - 1);
      if (nearest.tag < taken) break;
      step.holder = holders_[step.job];
      const std::uint32_t j = step.job / width * width;
      store(&closed_[j], lane_numbers + j == step.job ? all(none) : load(&closed_[j]));
    }

    const std::uint32_t tag_mask = is_packed ? 2 * taken - 1 : 0;
    std::uint32_t job = step.job;
    std::uint32_t distance = step.distance;
    std::uint32_t discount = discount_[job] & ~tag_mask;
    mark_taken<is_packed>(job);
    while (count-- > 0) {
      const Step& earlier = steps_[count];
      Holder holder = earlier.holder;
      const std::uint32_t slack = (holder.row[job] << shift_) + discount - holder.margin;
      const std::uint32_t gain = step.distance - earlier.distance;
      holder.margin += gain;
      const bool is_on_path = slack == distance - earlier.distance;
      if (is_on_path) {
        holders_[job] = holder;
        job_of_worker_[holder.worker] = job;
      }
      if (count == 0) break;
      if (is_on_path) {
        job = earlier.job;
        distance = earlier.distance;
        discount = discount_[job] & ~tag_mask;
      }
      holders_[earlier.job].margin = holder.margin;
      discount_[earlier.job] += gain;
    }
  }

  Table<is_small> table_;
  std::uint32_t* job_of_worker_;
  std::uint32_t shift_ = 0;
  Array<std::uint32_t, is_small> discount_, tags_, slack_, closed_;
  Array<Holder, is_small> holders_;
  Array<Step, is_small> steps_;
};

inline std::int64_t assign(std::uint32_t workers, const std::uint32_t* pay,
                           std::uint32_t* job_of_worker) {
  if (workers <= few) return Solver<true>(workers, pay, job_of_worker).solve();
  return Solver<false>(workers, pay, job_of_worker).solve();
}

}  // namespace LANES_PATH
}  // namespace jv
