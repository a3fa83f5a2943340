#include "weighted.hpp"

namespace hybrid {
namespace {

// Setting up a sweep costs about as much as removing each of its options this many times.
constexpr uint64_t sweep_price = 4;
// Finding those options reads a flag for every option, and so many flags cost one removal.
constexpr uint64_t flags_per_removal = 8;

}  // namespace

void WeightedSearch::run(const Problem& problem, Sweep& sweep, Tally& tally) {
  problem_ = &problem;
  reset();
  search(&sweep, tally, UINT64_MAX);
}

// One that only dives removes each option once, so each gets a little more than that.
void WeightedSearch::probe(const Problem& problem, Tally& tally, uint64_t work) {
  if (std::exchange(problem_, &problem) == nullptr) chance_ = 1;
  for (const uint64_t last_work = work_ + work; work_ < last_work && !tally.done();) {
    reset();
    Tally own = tally;
    own.unwatch();
    search(nullptr, own, work_ + 2 * problem.options.size());
    if (own.done()) tally.adopt(own);
    work_ += problem.options.size();
  }
}

void WeightedSearch::search(Sweep* sweep, Tally& tally, uint64_t last_work) {
  uint64_t reported = work_;
  do {
    tally.spend(work_ - std::exchange(reported, work_), 4 * remembered_ > branched_);
    if (tally.done() || work_ > last_work) return;
    if (!take_forced()) continue;
    if (now_.open > 0) {
      branch(tally);
    } else {
      if (tally.has_room()) tally.keep(path_);
      tally.add(now_.ways);
    }
  } while (advance(sweep, tally));
}

void WeightedSearch::reset() {
  const Problem& problem = *problem_;
  const size_t items = problem.item_of.size();
  const auto options = static_cast<uint32_t>(problem.options.size());
  ranking_.reset(problem.primaries, items);
  memo_.clear();
  blame_.reset(problem.primaries, options);
  lists_.build(problem, ranking_.sizes.data());

  // The trail has a spare place for settle(). An item joins the queue at one option, and at none.
  is_live_.assign(options, 1);
  is_settled_.assign(items, 0);
  trail_.resize(options + size_t{1});
  settled_.resize(items);
  queue_.resize(2 * size_t{problem.primaries} + 1);
  branches_.clear();
  path_.clear();
  now_ = {.trail = 0, .settled = 0, .head = 0, .tail = 0, .open = problem.primaries, .ways = 1};
  ranked_ = 0;
  branched_ = remembered_ = 0;
  for (uint32_t item = 0; item < problem.primaries; ++item) {
    if (ranking_.sizes[item] <= 1) queue_[now_.tail++] = item;
  }
}

// Takes the next untried option that does not fail at once. Returns false when the search is over.
bool WeightedSearch::advance(Sweep* sweep, Tally& tally) {
  while (!branches_.empty() && !tally.done()) {
    Branch& branch = branches_.back();
    if (branch.next < branch.position.trail) {
      go_back(branch);
      if (sweep == nullptr || !hand_over(branch, *sweep, tally)) {
        if (take(trail_[branch.next++], branch.item)) return true;
        continue;
      }
    }
    // If the count has just been cut short, the search is over and nobody will read this.
    memo_.store(branch.before, (tally.count() - branch.count_before) / branch.position.ways);
    branches_.pop_back();
  }
  return false;
}

// Counts the solutions below this state from memory, or else opens a branch on the best item.
void WeightedSearch::branch(Tally& tally) {
  const uint32_t first = now_.trail;
  Fingerprint state = branches_.empty() ? Fingerprint{} : branches_.back().after;
  for (uint32_t at = branches_.empty() ? 0 : branches_.back().position.trail; at < first; ++at) {
    state.add(trail_[at]);
  }
  // Solutions that are to be kept have to be found again.
  if (const auto count = memo_.find(state); count && (*count == 0 || !tally.has_room())) {
    ++remembered_;
    return tally.add(saturating_product(*count, now_.ways));
  }

  touch_logged(ranked_, lists_.logged());
  ranked_ = lists_.logged();
  const uint32_t item = ranking_.best();

  // The item's options are removed once for them all. If that leaves another item with none, it is
  // no failure yet, since the option that is taken may cover it.
  ++branched_;
  settle(item);
  for (uint32_t left = now_.trail - first; chance_ != 0 && left > 1; --left) {
    chance_ = chance_ * scrambler + 2;  // it stays odd
    std::swap(trail_[first + left - 1], trail_[first + ((chance_ >> 32) * left >> 32)]);
  }
  unlist(first, item);
  Fingerprint after = state;
  for (uint32_t at = first; at < now_.trail; ++at) after.add(trail_[at]);
  branches_.push_back({.position = now_,
                       .item = item,
                       .logged = lists_.logged(),
                       .depth = static_cast<uint32_t>(path_.size()),
                       .next = first,
                       .work_before = work_,
                       .count_before = tally.count(),
                       .before = state,
                       .after = after});
}

// Gives the rest of a branch to the sweep, if its earlier options have cost more than doing so.
bool WeightedSearch::hand_over(Branch& branch, Sweep& sweep, Tally& tally) {
  const size_t options = is_live_.size() - branch.next;
  const uint32_t open = now_.open + 1;
  if (!Sweep::suits(open, options)) return false;
  const uint64_t price = is_live_.size() / flags_per_removal + sweep_price * options;
  if (work_ - branch.work_before < price) return false;

  handed_over_.assign(&trail_[branch.next], &trail_[now_.trail]);
  for (uint32_t option = 0; option < is_live_.size(); ++option) {
    if (is_live_[option]) handed_over_.push_back(option);
  }
  branch.work_before = work_;
  return sweep.run(*problem_, handed_over_, open, path_, now_.ways, tally);
}

// Covers the item with the option. Returns false if that leaves another item without options.
bool WeightedSearch::take(uint32_t option, uint32_t item) {
  path_.push_back(option);
  now_.ways = saturating_product(now_.ways, problem_->options[option].copies);
  const uint32_t first = now_.trail;
  for (const uint32_t claim : problem_->claims_of(option)) {
    if (!is_settled_[problem_->item_of[claim]]) settle(claim);
  }
  const uint32_t starved = unlist(first, item);
  if (starved != none) fail(starved);
  return starved == none;
}

// Takes options for as long as some item has only one. Returns false if an item has none.
bool WeightedSearch::take_forced() {
  while (now_.head < now_.tail) {
    const uint32_t item = queue_[now_.head++];
    if (is_settled_[item]) continue;
    if (ranking_.sizes[item] == 0) {
      fail(item);
      return false;
    }
    if (!take(lists_.first_option(item), item)) return false;
  }
  return true;
}

// Removes the options that clash with a claim, but leaves them in the lists for now.
void WeightedSearch::settle(uint32_t claim) {
  const uint32_t item = problem_->item_of[claim];
  is_settled_[item] = 1;
  settled_[now_.settled++] = item;
  if (item < problem_->primaries) {
    ranking_.sizes[item] ^= Ranking::covered;
    ranking_.touch(item);
    --now_.open;
  }

  const uint32_t* const claims = problem_->claims.data();
  uint8_t* const is_live = is_live_.data();
  uint32_t* top = &trail_[now_.trail];
  lists_.for_each(item, [&](uint32_t option, uint32_t cell) {
    const bool clashes = claim == item || claims[cell] != claim;
    const uint8_t removed = is_live[option] & clashes;
    is_live[option] ^= removed;
    *top = option;
    top += removed;
  });
  now_.trail = static_cast<uint32_t>(top - trail_.data());
}

// Takes the options on the trail from `from` out of the lists. Returns an open item that is left
// with none, if any.
uint32_t WeightedSearch::unlist(uint32_t from, uint32_t cause) {
  for (uint32_t at = from; at < now_.trail; ++at) blame_.note_removal(trail_[at], at, cause);
  uint32_t starved = none;
  lists_.remove({&trail_[from], &trail_[now_.trail]}, [&](uint32_t item, uint32_t size) {
    if (size > 1) return;
    queue_[now_.tail++] = item;
    if (size == 0) starved = item;
  });
  work_ += now_.trail - from;
  return starved;
}

void WeightedSearch::fail(uint32_t starved) {
  if (!branches_.empty()) blame_.share(starved, branches_.back().position.trail, lists_, ranking_);
}

void WeightedSearch::go_back(const Branch& branch) {
  const Position& then = branch.position;
  if (ranked_ > branch.logged) {
    touch_logged(branch.logged, ranked_);
    ranked_ = branch.logged;
  }
  lists_.restore(branch.logged);
  for (uint32_t at = then.trail; at < now_.trail; ++at) is_live_[trail_[at]] = 1;
  for (uint32_t at = then.settled; at < now_.settled; ++at) {
    const uint32_t item = settled_[at];
    is_settled_[item] = 0;
    if (item < problem_->primaries) {
      ranking_.sizes[item] ^= Ranking::covered;
      ranking_.touch(item);
    }
  }
  path_.resize(branch.depth);
  now_ = then;
}

void WeightedSearch::touch_logged(uint32_t from, uint32_t to) {
  if (to - from >= 4 * ranking_.blocks()) return ranking_.touch_all();
  for (uint32_t at = from; at < to; ++at) {
    const uint32_t item = lists_.logged_item(at);
    if (item < problem_->primaries) ranking_.touch(item);
  }
}

}  // namespace hybrid
