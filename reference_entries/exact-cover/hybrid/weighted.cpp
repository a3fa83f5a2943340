#include "weighted.hpp"

#include <numeric>

namespace hybrid {
namespace {

// Setting up a sweep costs about as much as reading this many list entries for each option.
constexpr uint64_t sweep_price = 32;

}  // namespace

void WeightedSearch::run(const Problem& problem, Sweep& sweep, Tally& tally) {
  problem_ = &problem;
  index();
  do {
    if (!take_forced()) continue;
    if (now_.open > 0) {
      branch();
    } else {
      if (tally.has_room()) tally.keep(path_);
      tally.add(now_.ways);
    }
  } while (advance(sweep, tally));
}

void WeightedSearch::index() {
  const Problem& problem = *problem_;
  const size_t items = problem.item_of.size();
  const auto options = static_cast<uint32_t>(problem.options.size());
  first_use_.assign(items + 1, 0);
  for (uint32_t option = 0; option < options; ++option) {
    for (const uint32_t claim : problem.claims_of(option)) ++first_use_[problem.item_of[claim]];
  }
  std::partial_sum(first_use_.begin(), first_use_.end(), first_use_.begin());
  uses_.resize(first_use_.back());
  for (uint32_t option = options; option-- > 0;) {
    for (const uint32_t claim : problem.claims_of(option)) {
      uses_[--first_use_[problem.item_of[claim]]] = {option, claim};
    }
  }

  // The trail and the queue are written before it is known whether to keep the entry, so each has a
  // spare place. An item joins the queue at most twice: at one option, and at none.
  is_live_.assign(options, 1);
  is_settled_.assign(items, 0);
  trail_.resize(options + size_t{1});
  settled_.resize(items);
  queue_.resize(2 * size_t{problem.primaries} + 1);
  branches_.clear();
  path_.clear();
  now_ = {.trail = 0, .settled = 0, .head = 0, .tail = 0, .open = problem.primaries, .ways = 1};
  ranked_ = 0;
  ranking_.reset(problem.primaries);
  for (uint32_t item = 0; item < problem.primaries; ++item) {
    ranking_.sizes[item] = static_cast<uint32_t>(uses_of(item).size());
    if (ranking_.sizes[item] <= 1) queue_[now_.tail++] = item;
  }
}

// Takes the next untried option that does not fail at once. Returns false when the search is over.
bool WeightedSearch::advance(Sweep& sweep, Tally& tally) {
  while (!branches_.empty() && !tally.done()) {
    Branch& branch = branches_.back();
    if (branch.next < branch.position.trail) {
      go_back(branch);
      if (!hand_over(branch, sweep, tally)) {
        if (take(trail_[branch.next++])) return true;
        continue;
      }
    }
    branches_.pop_back();
  }
  return false;
}

// The item's options are removed once for them all. If that leaves another item with none, it is no
// failure yet, since the option that is taken may cover it.
void WeightedSearch::branch() {
  touch_trail(ranked_, now_.trail);
  ranked_ = now_.trail;
  const uint32_t first = now_.trail;
  settle(ranking_.best());
  count_removals(first);
  branches_.push_back({now_, static_cast<uint32_t>(path_.size()), first, work_});
}

// Gives the rest of a branch to the sweep, if its earlier options have cost more than doing so.
bool WeightedSearch::hand_over(Branch& branch, Sweep& sweep, Tally& tally) {
  const size_t options = is_live_.size() - branch.next;
  const uint32_t open = now_.open + 1;
  if (!Sweep::suits(open, options)) return false;
  if (work_ - branch.work_before < is_live_.size() + sweep_price * options) return false;

  handed_over_.assign(&trail_[branch.next], &trail_[now_.trail]);
  for (uint32_t option = 0; option < is_live_.size(); ++option) {
    if (is_live_[option]) handed_over_.push_back(option);
  }
  branch.work_before = work_;
  return sweep.run(*problem_, handed_over_, open, path_, now_.ways, tally);
}

// Returns false if that leaves an item without options.
bool WeightedSearch::take(uint32_t option) {
  path_.push_back(option);
  now_.ways = saturating_product(now_.ways, problem_->options[option].copies);
  const uint32_t first = now_.trail;
  for (const uint32_t claim : problem_->claims_of(option)) {
    if (!is_settled_[problem_->item_of[claim]]) settle(claim);
  }
  const uint32_t starved = count_removals(first);
  if (starved != none) ranking_.blame(starved);
  return starved == none;
}

// Takes options for as long as some item has only one. Returns false if an item has none.
bool WeightedSearch::take_forced() {
  while (now_.head < now_.tail) {
    const uint32_t item = queue_[now_.head++];
    if (is_settled_[item]) continue;
    if (ranking_.sizes[item] == 0) {
      ranking_.blame(item);
      return false;
    }
    uint32_t only = 0;
    for (const Use use : uses_of(item)) only |= use.option & -uint32_t{is_live_[use.option]};
    if (!take(only)) return false;
  }
  return true;
}

// Removes the options that clash with a claim, but leaves the counts to count_removals.
void WeightedSearch::settle(uint32_t claim) {
  const uint32_t item = problem_->item_of[claim];
  is_settled_[item] = 1;
  settled_[now_.settled++] = item;
  if (item < problem_->primaries) {
    ranking_.sizes[item] ^= Ranking::covered;
    ranking_.touch(item);
    --now_.open;
  }

  const uint32_t agreeing = claim == item ? none : claim;
  uint8_t* const is_live = is_live_.data();
  uint32_t* top = &trail_[now_.trail];
  const std::span uses = uses_of(item);
  for (const Use use : uses) {
    const uint8_t removed = is_live[use.option] & (use.claim != agreeing);
    is_live[use.option] ^= removed;
    *top = use.option;
    top += removed;
  }
  now_.trail = static_cast<uint32_t>(top - trail_.data());
  work_ += uses.size();
}

// Counts off the options on the trail from `from`. Returns an open item left with none, if any.
uint32_t WeightedSearch::count_removals(uint32_t from) {
  uint32_t* const sizes = ranking_.sizes.data();
  uint32_t* tail = &queue_[now_.tail];
  uint32_t starved = none;
  for (const uint32_t option : std::span(&trail_[from], &trail_[now_.trail])) {
    for (const uint32_t item : problem_->primaries_of(option)) {
      const uint32_t size = --sizes[item];
      *tail = item;
      tail += size <= 1;
      starved = size == 0 ? item : starved;
    }
  }
  now_.tail = static_cast<uint32_t>(tail - queue_.data());
  return starved;
}

void WeightedSearch::go_back(const Branch& branch) {
  const Position& then = branch.position;
  if (ranked_ > then.trail) {
    touch_trail(then.trail, ranked_);
    ranked_ = then.trail;
  }
  uint32_t* const sizes = ranking_.sizes.data();
  for (const uint32_t option : std::span(&trail_[then.trail], &trail_[now_.trail])) {
    is_live_[option] = 1;
    for (const uint32_t item : problem_->primaries_of(option)) ++sizes[item];
  }
  for (uint32_t at = then.settled; at < now_.settled; ++at) {
    const uint32_t item = settled_[at];
    is_settled_[item] = 0;
    if (item < problem_->primaries) {
      sizes[item] ^= Ranking::covered;
      ranking_.touch(item);
    }
  }
  path_.resize(branch.depth);
  now_ = then;
}

void WeightedSearch::touch_trail(uint32_t from, uint32_t to) {
  if (to - from >= ranking_.blocks()) return ranking_.touch_all();
  for (uint32_t at = from; at < to; ++at) {
    for (const uint32_t item : problem_->primaries_of(trail_[at])) ranking_.touch(item);
  }
}

}  // namespace hybrid
