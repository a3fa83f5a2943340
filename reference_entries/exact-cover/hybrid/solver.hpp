// Exact cover with colours, by two searches:
//
//   Sweep            bitsets, many states at a time, equal states counted once; few items only
//   WeightedSearch   lists, one state at a time, branching where it has failed before; any size
//
// A problem that fits the sweep goes straight there. Any other starts in the weighted search, which
// hands over each branch that has become small enough and has proved to be laborious. The entry
// first tries glance.hpp on a small problem, and may turn to parallel.hpp for a long count.
#pragma once

#include <puzzlebench/exact_cover.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "problem.hpp"
#include "sweep.hpp"
#include "tally.hpp"
#include "weighted.hpp"

namespace hybrid {

// Keep one between calls, because allocating would cost a small problem as much as solving it. It
// reuses its buffers, though nothing that is in them.
class Solver {
 public:
  // Means what SolveExactCover means.
  int64_t solve(const ExactCover& input, int64_t limit, uint32_t* solutions, int64_t keep);

  // Counts all. It gives up if that takes milliseconds and few states turn out to be equal, since
  // parts of such a search lose nothing by being counted apart.
  std::optional<int64_t> count_unless_worth_sharing(const ExactCover& input, uint32_t* solutions,
                                                    int64_t keep);

 private:
  int64_t run(const ExactCover& input, Tally& tally);
  void probe(Tally& tally, uint64_t work);

  Problem problem_;
  Sweep sweep_;
  WeightedSearch weighted_;
  std::vector<uint32_t> options_;
  Path path_;
  std::unique_ptr<WeightedSearch> prober_;
};

}  // namespace hybrid
