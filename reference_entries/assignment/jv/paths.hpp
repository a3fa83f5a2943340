// Jonker and Volgenant's method: each worker joins by a shortest augmenting path.
//
// Each job has a toll. A worker's outlay is the pay plus the toll of the job that it holds, and
//
//   slack(worker, job) = pay + toll - outlay
//
// is never negative: every holder has its cheapest job. Once all hold one, that proves the whole
// assignment cheapest.
//
// Unsigned 32-bit lanes are exact for any top pay P below 2^31. Tolls start between 0 and P, and
// only a held job's toll rises. It stays within P of every other, or its holder would be better off
// elsewhere. So no toll and no slack passes 2P.
#pragma once

#include "table.hpp"

namespace jv {
inline namespace LANES_PATH {

// A job's tag is its number, under a flag that says it is held. The nearest job with the least tag
// is free if any of the nearest is, which ends a search early among ties.
//
// If `is_packed`, all amounts are shifted up to make room for a tag, and the tolls carry the tags:
// one minimum then finds both the distance and the job. Otherwise the job takes a second pass.
template <bool is_packed>
class Paths {
 public:
  static bool can_pack(const Table& table, std::uint32_t top_pay) {
    return top_pay >> (30 - table.job_bits()) == 0;
  }

  // Nobody holds a job at first.
  Paths(const Table& table, const ByJob& tolls, std::uint32_t* job_of_worker)
      : table_(table),
        job_of_worker_(job_of_worker),
        held_flag_(1U << table.job_bits()),
        shift_(is_packed ? table.job_bits() + 1 : 0),
        tolls_(tolls, table.memory()),
        tags_(is_packed ? 0 : table.padded(), table.memory()),
        slacks_(table.by_job()),
        closed_(table.by_job()),
        holders_(table.workers(), table.memory()),
        steps_(table.workers(), table.memory()) {
    std::fill_n(job_of_worker, table.workers(), none);
    for (std::uint32_t job = 0; job < table.padded(); ++job) {
      tolls_[job] <<= shift_;
      tags()[job] += job;
    }
  }

  // Gives a free job to a worker that has none, and for which no job is cheaper.
  void give(std::uint32_t worker, std::uint32_t job) {
    const std::uint32_t* row = table_.row(worker);
    hold({row, worker, (row[job] << shift_) + untagged(tolls_[job])}, job);
    tags()[job] += held_flag_;
  }

  // Gives a worker its cheapest job if that is free, which takes one look at its row and no store.
  void give_cheapest(std::uint32_t worker) requires is_packed {
    const std::uint32_t* const row = table_.row(worker);
    const std::uint32_t* const tolls = tolls_.data();
    const std::uint32_t last = table_.padded() - width;
    const Lanes shift = all(shift_);
    Lanes best = ((load(row + last) << shift) + load(tolls + last)) | table_.padding(last);
#pragma GCC unroll 2
    for (std::size_t j = 0; j < last; j += width)
      best = lesser(best, (load(row + j) << shift) + load(tolls + j));
    const std::uint32_t tag = least(best)[0] & (2 * held_flag_ - 1);
    if (tag < held_flag_) give(worker, tag);
  }

  // Dijkstra's search, from a worker that has no job to the nearest free one. Returns how many held
  // jobs it passed through.
  std::uint32_t add(std::uint32_t worker) {
    Step step{{table_.row(worker), worker, open_all_jobs()}, none, 0};
    std::uint32_t count = 0;
    for (std::uint32_t advance = 0;;) {
      steps_[count++] = step;
      const Nearest nearest = scan(step.holder, advance);
      advance = nearest.slack;
      step.distance += advance;
      step.job = nearest.tag & (held_flag_ - 1);
      if (nearest.tag < held_flag_) break;
      step.holder = holders_[step.job];
      set_for_scan(closed_, step.job, none);
    }
    augment(count, step.job, step.distance);
    return count - 1;
  }

 private:
  struct Holder {
    const std::uint32_t* row;
    std::uint32_t worker, outlay;
  };

  // The search reached `job` at this distance, and went on from its holder.
  struct Step {
    Holder holder;
    std::uint32_t job, distance;
  };

  struct Nearest {
    std::uint32_t slack, tag;
  };

  ByJob& tags() { return is_packed ? tolls_ : tags_; }

  std::uint32_t untagged(std::uint32_t amount) const {
    return is_packed ? amount & -(2 * held_flag_) : amount;
  }

  void hold(Holder holder, std::uint32_t job) {
    holders_[job] = holder;
    job_of_worker_[holder.worker] = job;
  }

  // Returns the least toll, which as the new worker's outlay keeps its slacks between 0 and 2P.
  std::uint32_t open_all_jobs() {
    const std::uint32_t last = table_.padded() - width;
    store(&slacks_[last], all(none));
    store(&closed_[last], table_.padding(last));
    Lanes lowest = load(&tolls_[last]) | table_.padding(last);
    const std::uint32_t* const tolls = tolls_.data();
    std::uint32_t* const slacks = slacks_.data();
    std::uint32_t* const closed = closed_.data();
    for (std::size_t j = 0; j < last; j += width) {
      store(slacks + j, all(none));
      store(closed + j, all(0));
      lowest = lesser(lowest, load(tolls + j));
    }
    return untagged(least(lowest)[0]);
  }

  // Offers every open job a path through one more holder. Distances are kept relative to the
  // search's front, which has just moved on by `advance`, so they are never more than a slack.
  Nearest scan(Holder from, std::uint32_t advance) {
    const std::size_t padded = table_.padded();
    const Lanes shift = all(shift_);
    const std::uint32_t* const tolls = tolls_.data();
    const std::uint32_t* const closed = closed_.data();
    std::uint32_t* const slacks = slacks_.data();

    Lanes best = all(none);
#pragma GCC unroll 2
    for (std::size_t j = 0; j < padded; j += width) {
      const Lanes pay = is_packed ? load(from.row + j) << shift : load(from.row + j);
      const Lanes direct = pay + load(tolls + j) - from.outlay;
      const Lanes slack = lesser(load(slacks + j) - advance, direct) | load(closed + j);
      store(slacks + j, slack);
      best = lesser(best, slack);
    }
    best = least(best);
    if constexpr (is_packed) return {untagged(best[0]), best[0] - untagged(best[0])};

    Lanes tag = all(none);
#pragma GCC unroll 2
    for (std::size_t j = 0; j < padded; j += width) {
      tag = lesser(tag, load(slacks + j) == best ? load(&tags_[j]) : all(none));
    }
    return {best[0], least(tag)[0]};
  }

  // Raises the tolls of the jobs that were passed, and moves each holder on the path one job along.
  // The scans record no predecessors. A job's predecessor is any earlier step that accounts for its
  // distance, so one walk back through the steps finds the whole path.
  void augment(std::uint32_t count, std::uint32_t job, const std::uint32_t full_distance) {
    std::uint32_t distance = full_distance;
    std::uint32_t toll = untagged(tolls_[job]);
    tags()[job] += held_flag_;
    while (--count > 0) {
      const Step& step = steps_[count];
      const auto [row, worker, outlay] = step.holder;
      const std::uint32_t rise = full_distance - step.distance;
      if ((row[job] << shift_) + toll - outlay == distance - step.distance) {
        hold({row, worker, outlay + rise}, job);
        job = step.job;
        distance = step.distance;
        toll = untagged(tolls_[job]);
      }
      holders_[step.job].outlay += rise;
      tolls_[step.job] += rise;
    }
    Holder newcomer = steps_[0].holder;
    newcomer.outlay += full_distance;
    hold(newcomer, job);
  }

  const Table& table_;
  std::uint32_t* job_of_worker_;
  std::uint32_t held_flag_, shift_;
  ByJob tolls_, tags_;
  ByJob slacks_;  // how far past the front each job is
  ByJob closed_;  // all ones for the padding, and for the jobs that the search has passed
  std::pmr::vector<Holder> holders_;
  std::pmr::vector<Step> steps_;
};

}  // namespace LANES_PATH
}  // namespace jv
