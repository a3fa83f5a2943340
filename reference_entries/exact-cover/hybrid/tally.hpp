// The answer so far: a saturating count, and the solutions that the caller wants written out.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "problem.hpp"

namespace hybrid {

inline constexpr uint64_t max_count = INT64_MAX;

inline uint64_t saturating_sum(uint64_t a, uint64_t b) { return std::min(a + b, max_count); }

inline uint64_t saturating_product(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? max_count : std::min(product, max_count);
}

// The options chosen so far.
using Path = std::vector<uint32_t>;

class Tally {
 public:
  Tally(const Problem& problem, int64_t limit, uint32_t* solutions, int64_t keep)
      : problem_(&problem),
        limit_(limit == 0 ? max_count : static_cast<uint64_t>(limit)),
        room_(std::min(limit_, static_cast<uint64_t>(keep))),
        next_(solutions) {}

  // It is told the work so far and whether many states are equal, and returns the work at which to
  // tell it again.
  using Watcher = std::function<uint64_t(uint64_t work, bool is_merging)>;

  void watch(const Watcher& watcher, uint64_t first_work) {
    watcher_ = &watcher;
    watch_at_ = first_work;
  }

  void unwatch() { watch_at_ = UINT64_MAX; }

  // A unit is about the time to remove one option from its lists.
  void spend(uint64_t work, bool is_merging) {
    work_ += work;
    if (work_ >= watch_at_) watch_at_ = (*watcher_)(work_, is_merging);
  }

  void give_up() { has_given_up_ = true; }
  bool has_given_up() const { return has_given_up_; }

  // Takes the solutions of another tally, which began as a copy of this.
  void adopt(const Tally& other) {
    room_ = other.room_;
    count_ = other.count_;
    next_ = other.next_;
  }

  void add(uint64_t solutions) { count_ = saturating_sum(count_, solutions); }

  // Writes the solutions that a complete path stands for, while there is room. Counts nothing.
  void keep(const Path& path);

  bool has_room() const { return room_ > 0; }
  bool counts_all() const { return limit_ == max_count; }
  bool done() const { return count_ >= limit_ || has_given_up_; }
  uint64_t count() const { return std::min(count_, limit_); }

 private:
  const Problem* problem_;
  uint64_t limit_;
  uint64_t room_;
  uint64_t count_ = 0;
  uint32_t* next_;
  const Watcher* watcher_ = nullptr;
  uint64_t work_ = 0;
  uint64_t watch_at_ = UINT64_MAX;
  bool has_given_up_ = false;
};

}  // namespace hybrid
