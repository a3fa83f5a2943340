#include "solver.hpp"

#include <numeric>
#include <vector>

#include "equal_options.hpp"
#include "problem.hpp"
#include "sweep.hpp"
#include "tally.hpp"
#include "weighted.hpp"

namespace hybrid {
namespace {

// Kept between calls, because allocating would cost a small problem as much as solving it.
struct Workspace {
  Problem problem;
  Sweep sweep;
  WeightedSearch weighted;
  std::vector<uint32_t> options;
  Path path;
};

bool sweep_whole_problem(Workspace& space, Tally& tally) {
  const Problem& problem = space.problem;
  if (!Sweep::suits(problem.primaries, problem.options.size())) return false;
  space.options.resize(problem.options.size());
  std::iota(space.options.begin(), space.options.end(), 0U);
  return space.sweep.run(problem, space.options, problem.primaries, space.path, 1, tally);
}

}  // namespace

int64_t solve(const ExactCover& input, int64_t limit, uint32_t* solutions, int64_t keep) {
  static Workspace space;
  Problem& problem = space.problem;
  if (!problem.load(input)) return PB_ILLEGAL;
  // Some item has no option. Past here, no table is larger than the input.
  if (problem.primaries > problem.claims.size()) return 0;

  Tally tally(problem, limit, solutions, keep);
  if (problem.primaries == 0) {
    tally.keep(space.path);
    tally.add(1);
  } else if (!sweep_whole_problem(space, tally)) {
    merge_equal_options(problem);
    space.weighted.run(problem, space.sweep, tally);
  }
  return static_cast<int64_t>(tally.count());
}

}  // namespace hybrid
