#include "solver.hpp"

#include <numeric>

#include "equal_options.hpp"

namespace hybrid {
namespace {

// In the units of Tally::spend, of which a millisecond has about 50,000.
constexpr uint64_t first_probe_work = 30'000;
constexpr uint64_t worth_sharing = 300'000;

// From so many options, one dive of the sweep costs several probes.
constexpr size_t probed_first = 3000;

}  // namespace

int64_t Solver::solve(const ExactCover& input, int64_t limit, uint32_t* solutions, int64_t keep) {
  Tally tally(problem_, limit, solutions, keep);
  // One early choice can bury a search that wants only a few solutions. So while it has found none,
  // a small share of the time goes to short searches that choose by chance.
  const Tally::Watcher watcher = [&](uint64_t work, bool /*is_merging*/) {
    if (tally.count() > 0) return UINT64_MAX;
    probe(tally, work / 16);
    return work + work / 2;
  };
  if (!tally.counts_all()) tally.watch(watcher, first_probe_work + input.options * uint64_t{8});
  return run(input, tally);
}

std::optional<int64_t> Solver::count_unless_worth_sharing(const ExactCover& input,
                                                          uint32_t* solutions, int64_t keep) {
  Tally tally(problem_, 0, solutions, keep);
  const Tally::Watcher watcher = [&](uint64_t /*work*/, bool is_merging) {
    if (!is_merging) tally.give_up();
    return UINT64_MAX;
  };
  tally.watch(watcher, worth_sharing + input.options * uint64_t{32});
  const int64_t count = run(input, tally);
  return tally.has_given_up() ? std::nullopt : std::optional(count);
}

int64_t Solver::run(const ExactCover& input, Tally& tally) {
  if (!problem_.load(input)) return PB_ILLEGAL;
  // Some item has no option. Past here, no table is larger than the input.
  if (problem_.primaries > problem_.claims.size()) return 0;
  if (prober_) prober_->forget();

  if (problem_.primaries == 0) {
    tally.keep(path_);
    return 1;
  }
  if (Sweep::suits(problem_.primaries, problem_.options.size())) {
    if (!tally.counts_all() && problem_.options.size() >= probed_first) {
      probe(tally, 12 * problem_.options.size());
      if (tally.done()) return static_cast<int64_t>(tally.count());
    }
    options_.resize(problem_.options.size());
    std::iota(options_.begin(), options_.end(), 0U);
    if (sweep_.run(problem_, options_, problem_.primaries, path_, 1, tally))
      return static_cast<int64_t>(tally.count());
  }
  merge_equal_options(problem_);
  weighted_.run(problem_, sweep_, tally);
  return static_cast<int64_t>(tally.count());
}

void Solver::probe(Tally& tally, uint64_t work) {
  if (!prober_) prober_ = std::make_unique<WeightedSearch>();
  prober_->probe(problem_, tally, work);
}

}  // namespace hybrid
