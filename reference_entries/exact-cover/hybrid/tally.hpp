// The answer so far: a saturating count, and the solutions that the caller wants written out.
#pragma once

#include <algorithm>
#include <cstdint>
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

  void add(uint64_t solutions) { count_ = saturating_sum(count_, solutions); }

  // Writes the solutions that a complete path stands for, while there is room. Counts nothing.
  void keep(const Path& path);

  bool has_room() const { return room_ > 0; }
  bool counts_all() const { return limit_ == max_count; }
  bool done() const { return count_ >= limit_; }
  uint64_t count() const { return std::min(count_, limit_); }

 private:
  const Problem* problem_;
  uint64_t limit_;
  uint64_t room_;
  uint64_t count_ = 0;
  uint32_t* next_;
};

}  // namespace hybrid
