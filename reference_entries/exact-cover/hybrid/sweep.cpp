#include "sweep.hpp"

#include <algorithm>

namespace hybrid {
namespace {

constexpr size_t level_budget = size_t{96} << 20;  // bytes, shared among the depths
constexpr size_t idle_budget = size_t{16} << 20;   // bytes that levels may keep for the next run
constexpr size_t min_width = 4;
constexpr size_t cached_width = 512;
constexpr size_t max_width = size_t{1} << 18;
constexpr size_t restart_factor = 16;

constexpr uint64_t cycles_per_removal = 40;

// These two are roughly in cycles.
uint64_t move_cost(uint32_t words, uint32_t items) {
  return 30 + 4 * uint64_t{words} * (1 + (items + max_lanes - 1) / max_lanes);
}

uint64_t narrowing_cost(const MatrixView& matrix) {
  return 1600 + 6 * uint64_t{matrix.claims} * matrix.words;
}

}  // namespace

bool Sweep::run(const Problem& problem, std::span<const uint32_t> options, uint32_t open,
                Path& path, uint64_t ways, Tally& tally) {
  if (!matrices_[0].build(problem, options)) return false;
  if (matrices_[0].view().items < open) return true;

  problem_ = &problem;
  options_ = options;
  path_ = &path;
  ways_ = ways;
  tally_ = &tally;
  has_copies_ = false;
  uint32_t shortest = open;
  for (const uint32_t option : options) {
    has_copies_ |= problem.options[option].copies > 1;
    shortest = std::min(shortest, problem.options[option].primaries);
  }
  max_depth_ = open / shortest;

  // A search that may stop early begins with narrow batches. If it then finds much to merge, it
  // does better to begin again with wider ones than to finish each leftover batch alone.
  const Tally before = tally;
  for (first_width_ = tally.counts_all() ? max_width : min_width;; first_width_ *= restart_factor) {
    moves_ = states_ = paths_ = 0;
    std::fill_n(yields_.begin(), max_depth_ + 1, Yield{});
    abandoned_ = false;
    start(levels_[0], matrices_[0], 0, 1);
    if (!abandoned_ || tally.done()) break;
    tally.adopt(before);
  }
  release_large_levels();
  return true;
}

// Another problem may need its memory at other depths.
void Sweep::release_large_levels() {
  levels_in_use_ = std::max(levels_in_use_, max_depth_ + max_matrices);
  const auto used = std::span(levels_).first(levels_in_use_);
  size_t held = 0;
  for (const Level& level : used) held += level.bytes();
  if (held <= idle_budget) return;
  for (Level& level : used) level = {};
  levels_in_use_ = 0;
}

// Searches from the state in which all the options of a new matrix are live.
void Sweep::start(Level& level, const Matrix& matrix, uint32_t depth, uint64_t paths) {
  level.reserve(matrix, 1);
  level.depth = depth;
  matrix.fill(level.row(0));
  level.open[0] = matrix.view().items;
  level.paths[0] = paths;
  level.twin[0] = none;
  level.distinct[0] = 0;
  level.size = 1;
  descend(level);
}

void Sweep::descend(Level& level) {
  level.matrix->kernels().choose(level.matrix->view(), level.rows(), level.distinct.data(),
                                 level.size, level.choices.data());
  for (size_t at = 0; at < level.size && !stopped();) {
    if (narrowing_pays(level, level.distinct[at])) {
      follow_narrowed(level, level.distinct[at++]);
    } else {
      at = follow_together(level, at);
    }
  }
}

// Searches below as many states as fill a batch with their moves. Returns where it stopped.
size_t Sweep::follow_together(Level& level, size_t first) {
  const size_t batch = width(level);
  size_t end = first;
  size_t moves = 0;
  do {
    moves += level.choices[end++] / max_items + 1;
  } while (end < level.size && moves + level.choices[end] / max_items < batch);

  Move* const plan = level.plan.reserve(moves + spare_moves);
  level.matrix->kernels().list_moves(level.matrix->view(), level.rows(), &level.distinct[first],
                                     &level.choices[first], end - first,
                                     move_sets_.reserve(moves + spare_moves), plan);

  // A single state may have more moves than a batch holds.
  const uint64_t moves_before = moves_;
  Level& next = (&level)[1];
  for (size_t played = 0; played < moves && !stopped();) {
    const size_t count = std::min(moves - played, played == 0 ? batch : width(level));
    play(level, plan + played, count, next);
    played += count;
    if (next.size > 0) descend(next);
  }
  yields_[level.depth].states += end - first;
  yields_[level.depth].moves += moves_ - moves_before;
  return end;
}

void Sweep::follow_narrowed(Level& level, uint32_t state) {
  Matrix& narrow = matrices_[level.matrix - matrices_.data() + 1];
  narrow.narrow(*level.matrix, level.row(state));
  Level& next = (&level)[1];
  *level.plan.reserve(1) = {state, none};
  next.made_by = level.plan.data();
  start(next, narrow, level.depth, level.paths[state]);
}

void Sweep::play(const Level& parents, const Move* moves, size_t count, Level& level) {
  const MatrixView& matrix = parents.matrix->view();
  level.reserve(*parents.matrix, count);
  level.depth = parents.depth + 1;
  level.made_by = moves;
  const Kernels& kernels = parents.matrix->kernels();
  kernels.play(matrix, parents.rows(), moves, count, level.rows());
  if (has_copies_) {
    for (size_t state = 0; state < count; ++state) {
      const Option& option = problem_->options[options_[matrix.origin[moves[state].option]]];
      level.paths[state] = saturating_product(level.paths[state], option.copies);
    }
  }
  std::fill_n(level.twin.data(), count, none);
  level.size = kernels.sift(matrix, level.rows(), count, level.distinct.data());
  moves_ += count;

  const Merger::Result merged = merger_.merge(level);
  states_ += level.size;
  paths_ += merged.paths;
  if (merged.solved != none) {
    keep_solutions(level, merged.solved);
    tally_->add(saturating_product(level.paths[merged.solved], ways_));
  }
  tally_->spend(count * move_cost(matrix.words, matrix.items) / cycles_per_removal, merging_pays());
  abandoned_ = first_width_ < max_width && moves_ > restart_factor * first_width_ * max_depth_ &&
               merging_pays();
}

// Walks every path from a state back to the root, while there is room for its solutions.
void Sweep::keep_solutions(const Level& level, uint32_t state) {
  if (&level == levels_.data()) return tally_->keep(*path_);
  const Level& parents = (&level)[-1];
  for (; state != none && tally_->has_room(); state = level.twin[state]) {
    const Move move = level.made_by[state];
    if (move.option != none) path_->push_back(options_[parents.matrix->view().origin[move.option]]);
    keep_solutions(parents, move.state);
    if (move.option != none) path_->pop_back();
  }
}

bool Sweep::merging_pays() const { return paths_ > 4 * states_; }

// A narrower matrix makes every move below a state cheaper, but those states no longer merge with
// their cousins. The states already finished at this depth tell how many moves to expect.
bool Sweep::narrowing_pays(const Level& level, uint32_t state) const {
  const MatrixView& matrix = level.matrix->view();
  const Yield& yield = yields_[level.depth];
  if (matrix.words == 1 || yield.states == 0) return false;
  if (level.matrix == &matrices_.back() || merging_pays()) return false;

  const uint32_t live = count_bits(level.row(state), matrix.words);
  const uint64_t wide = move_cost(matrix.words, matrix.items);
  const uint64_t narrow = move_cost(words_for(live), level.open[state]);
  // A slight gain would not make up for the lost merges.
  if (5 * wide < 6 * narrow) return false;
  return yield.moves * (wide - narrow) > yield.states * narrowing_cost(matrix);
}

// How many moves to play at once. A batch that stays in the cache is best, unless states merge. A
// search that may stop early widens with the work done, so that it wastes a bounded share.
size_t Sweep::width(const Level& level) const {
  size_t width = level_budget / (max_depth_ * Level::bytes_per_state(*level.matrix));
  width = std::min(width, merging_pays() ? max_width : cached_width);
  width = std::min<uint64_t>(width, std::max<uint64_t>(first_width_, moves_ / (2 * max_depth_)));
  return std::max(width, min_width);
}

}  // namespace hybrid
