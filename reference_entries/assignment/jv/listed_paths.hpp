// The shortest augmenting paths of paths.hpp, searched through each worker's shortlist.
//
// A list's floor waits in the search's queue like one more job. Only if the search gets that far
// does it read the worker's row again and make a new list, so the result is as exact as with whole
// rows.
#pragma once

#include <utility>

#include "shortlists.hpp"

namespace jv {
inline namespace LANES_PATH {

// Smaller tables stay in the cache, where whole rows are quicker than lists.
constexpr std::uint32_t worth_lists = 1500;

// A toll is at most twice the top pay, so up to this every cost fits in 32 bits.
constexpr std::uint32_t most_listed_pay = (1U << 30) - 1;

// `Rows` gives a worker's pay by `row(worker)`, padded to whole vectors.
template <class Rows>
class ListedPaths {
 public:
  // The tolls are between 0 and `most_listed_pay`, and padded like a row.
  ListedPaths(Rows& rows, std::uint32_t workers, std::uint32_t jobs,
              std::vector<std::uint32_t> tolls)
      : rows_(rows),
        lists_(workers, jobs),
        tolls_(std::move(tolls)),
        closed_(tolls_.size()),
        bases_(workers),
        jobs_(jobs) {}

  // It gives up, and returns false, on a table for which lists are of no use.
  bool assign(std::uint32_t* job_of_worker) {
    const auto workers = static_cast<std::uint32_t>(bases_.size());
    std::fill_n(job_of_worker, workers, none);
    for (std::uint32_t worker = 0; worker < workers; ++worker) {
      // Lists run out often in the last searches. If they do so early, all want the same jobs.
      const std::uint64_t each = worker < jobs_.size() * 3 / 4 ? 1 : 64;
      if (!start(worker) || !search(each * worker + workers / 8)) return false;
      augment(job_of_worker);
    }
    return true;
  }

 private:
  // A worker, and its pay for some job.
  struct Claim {
    std::uint32_t worker = none, pay = 0;
  };

  struct Job {
    std::uint32_t distance = none;
    Claim nearest, holder;
  };

  // An item in the queue is a job's number, or a worker's under this flag.
  static constexpr std::uint32_t floor_flag = 1U << 31;

  bool start(std::uint32_t worker) {
    const std::uint32_t* const row = rows_.row(worker);
    if (bits_in(row, jobs_.size()) > most_listed_pay) return false;
    make_list(worker, row, 0);
    std::uint32_t outlay = none;
    for (const auto [job, pay] : lists_.of(worker)) outlay = std::min(outlay, pay + tolls_[job]);
    full_distance_ = none;
    bases_[worker] = -outlay;
    scan(worker);
    return true;
  }

  // Dijkstra's search, until nothing in the queue is nearer than the nearest free job.
  bool search(std::uint64_t most_renewals) {
    while (!queue_.empty() && queue_.front() >> 32 < full_distance_) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
      const auto front = static_cast<std::uint32_t>(queue_.back() >> 32);
      const auto item = static_cast<std::uint32_t>(queue_.back());
      queue_.pop_back();
      if (item >= floor_flag) {
        const std::uint32_t worker = item - floor_flag;
        make_list(worker, rows_.row(worker), front);
        scan(worker);
        const bool ties_fill_the_list = floor_distance(worker) == front && front < full_distance_;
        if (++renewals_ > most_renewals || ties_fill_the_list) return false;
      } else if (closed_[item] == 0) {
        const Claim holder = jobs_[item].holder;
        closed_[item] = none;
        tolls_[item] -= front;
        bases_[holder.worker] = -(holder.pay + tolls_[item]);
        scan(holder.worker);
      }
    }
    return true;
  }

  // A closed job counts at the toll that it would have if the search ended at its present front.
  void make_list(std::uint32_t worker, const std::uint32_t* row, std::uint32_t front) {
    const std::uint32_t* const tolls = tolls_.data();
    const std::uint32_t* const closed = closed_.data();
    lists_.make(worker, row,
                [=](std::size_t j) { return load(tolls + j) + (load(closed + j) & front); });
  }

  void scan(std::uint32_t worker) {
    const std::uint32_t base = bases_[worker];
    for (const auto [number, pay] : lists_.of(worker)) {
      const std::uint32_t distance = (base + pay + tolls_[number]) | closed_[number];
      Job& job = jobs_[number];
      if (distance >= std::min(job.distance, full_distance_)) continue;
      if (job.distance == none) reached_.push_back(number);
      job.distance = distance;
      job.nearest = {worker, pay};
      if (job.holder.worker == none) {
        full_distance_ = distance;
        free_job_ = number;
      }
      enqueue(distance, number);
    }
    enqueue(floor_distance(worker), floor_flag + worker);
  }

  // No search ends beyond a floor, so a floor is never below its worker's outlay.
  std::uint32_t floor_distance(std::uint32_t worker) const {
    return bases_[worker] + lists_.floor(worker);
  }

  void enqueue(std::uint32_t distance, std::uint32_t item) {
    if (distance >= full_distance_) return;
    queue_.push_back(std::uint64_t{distance} << 32 | item);
    std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
  }

  // Moves each holder on the path one job along, and raises the tolls of the closed jobs.
  void augment(std::uint32_t* job_of_worker) {
    for (std::uint32_t job = free_job_; job != none;) {
      jobs_[job].holder = jobs_[job].nearest;
      std::swap(job, job_of_worker[jobs_[job].holder.worker]);
    }
    for (const std::uint32_t job : reached_) {
      tolls_[job] += std::exchange(closed_[job], 0) & full_distance_;
      jobs_[job].distance = none;
    }
    reached_.clear();
    queue_.clear();
  }

  Rows& rows_;
  Shortlists lists_;
  std::vector<std::uint32_t> tolls_;   // while a job is closed, less its distance
  std::vector<std::uint32_t> closed_;  // all ones for the jobs that the search has passed
  std::vector<std::uint32_t> bases_;   // a passed worker's distance, less its outlay
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> reached_;                    // the jobs that have a distance
  std::vector<std::uint64_t> queue_;                      // a heap of items under their distances
  std::uint32_t free_job_ = none, full_distance_ = none;  // the nearest free job so far
  std::uint64_t renewals_ = 0;
};

}  // namespace LANES_PATH
}  // namespace jv
