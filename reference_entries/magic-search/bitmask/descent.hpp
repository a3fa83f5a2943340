// The complete search for any order: depth first, with bounds on what each line can still take.
#pragma once

#include <cstddef>
#include <vector>

#include "pool.hpp"
#include "route.hpp"
#include "tally.hpp"

namespace bitmask {

class Descent {
 public:
  // The givens must be legal.
  explicit Descent(const Grid& grid);

  // Goes on from where it paused, for up to `steps`. Returns true once the tally is final.
  bool search(Tally& tally, int64_t steps);

 private:
  struct Choice {
    int64_t number;  // the last that was tried
    int64_t most;
  };

  bool every_line_is_in_reach() const;
  void open(size_t depth);
  void move(size_t depth, int64_t sign);
  void record(Tally& tally) const;

  Grid grid_;
  std::vector<Stop> route_;
  std::vector<Choice> choices_;  // parallel to the route
  std::vector<int64_t> needs_;   // what the empty cells of each line must add up to
  Pool pool_;
  size_t depth_ = 0;
  bool hopeless_ = false;
};

}  // namespace bitmask
