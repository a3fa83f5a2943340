#include "judge/ranking/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pb {
namespace {

// The rounds of one process share its luck, so they are not independent evidence.
constexpr double few_restarts_factor = 10;

// A tie-break is used only between entries whose ratio is known to within this, either way.
constexpr double tested_within = 1.10;

// Calling a pair level takes two one-sided tests at half of this. It is not shared over the pairs,
// since a wrong "level" gives nobody a place that they should not have.
constexpr double level_alpha = 0.1;

bool shows_more(const EntryResult& entry, const EntryResult& other, const Measure& measure) {
  return relative_cost(entry, other, measure) >= 1.0;
}

}  // namespace

double pair_alpha(std::size_t entries) {
  const std::size_t pairs = entries * (entries - 1) / 2;
  return 0.05 / static_cast<double>(std::max<std::size_t>(pairs, 1));
}

std::uint32_t fewest_rounds(std::size_t entries, Stopping stopping) {
  return static_cast<std::uint32_t>(SignTest(pair_alpha(entries), stopping).fewest());
}

Standings::Standings(std::vector<const EntryResult*> entries, const Board& board,
                     std::size_t rivals)
    : entries_(std::move(entries)),
      measure_(board.score),
      fixed_rounds_(board.rounds_fixed()),
      fixed_{{pair_alpha(rivals > 0 ? rivals : entries_.size()), Stopping::fixed},
             {level_alpha, Stopping::fixed}},
      at_any_time_{{pair_alpha(rivals > 0 ? rivals : entries_.size()), Stopping::at_any_time},
                   {level_alpha, Stopping::at_any_time}},
      beats_(entries_.size(), boost::dynamic_bitset<>(entries_.size())),
      level_(beats_) {
  std::vector<std::size_t> all(entries_.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  update(all);
}

// Later rounds were run to place an added entry, and how many depended on what they showed.
bool Standings::has_fixed_rounds(std::size_t a, std::size_t b) const {
  return fixed_rounds_ > 0 && !entries_[a]->added && !entries_[b]->added;
}

Pairing Standings::paired(std::size_t a, std::size_t b) const {
  return pair_up(*entries_[a], *entries_[b], measure_,
                 has_fixed_rounds(a, b) ? fixed_rounds_ : UINT32_MAX);
}

bool Standings::has_few_restarts(std::size_t a, std::size_t b) const {
  return entries_[a]->has_note(note::few_restarts) || entries_[b]->has_note(note::few_restarts);
}

double Standings::margin(std::size_t a, std::size_t b) const {
  return 1 + (measure_ ? measure_->margin : time_margin) *
                 (has_few_restarts(a, b) ? few_restarts_factor : 1);
}

void Standings::compare(std::size_t a, std::size_t b) {
  const Pairing pairing = paired(a, b);
  const double by = margin(a, b);
  // Rounds that wait for a decision would never get one from a pair just a margin apart. So there
  // the test must clear half of the margin, and the median all of it.
  const double tested = has_fixed_rounds(a, b) || has_few_restarts(a, b) ? by : std::sqrt(by);
  struct Side {
    std::size_t past_margin = 0;
    std::size_t past_tested = 0;
  };
  Side wins;
  Side losses;
  for (const double ratio : pairing.ratios) {
    Side& side = ratio < 1 ? wins : losses;
    const double gap = ratio < 1 ? 1 / ratio : ratio;
    side.past_margin += gap > by ? 1 : 0;
    side.past_tested += gap > tested ? 1 : 0;
  }
  const Tests& tests = has_fixed_rounds(a, b) ? fixed_ : at_any_time_;
  const std::size_t rounds = pairing.ratios.size();
  const auto is_clear = [&](const Side& side) {
    return side.past_tested >= tests.lead.needed(rounds) && 2 * side.past_margin > rounds;
  };
  beats_[a][b] = is_clear(wins) && pairing.total_a < pairing.total_b &&
                 !shows_more(*entries_[a], *entries_[b], measure_);
  beats_[b][a] = is_clear(losses) && pairing.total_b < pairing.total_a &&
                 !shows_more(*entries_[b], *entries_[a], measure_);
  level_[a][b] = level_[b][a] =
      rounds - std::max(wins.past_margin, losses.past_margin) >= tests.level.needed(rounds);
}

void Standings::update(std::span<const std::size_t> changed) {
  for (std::size_t i = 0; i < changed.size(); ++i) {
    for (const std::size_t other : changed.first(i)) compare(changed[i], other);
  }
  leads_ = beats_;
  for (std::size_t middle = 0; middle < leads_.size(); ++middle) {
    for (boost::dynamic_bitset<>& led : leads_) {
      if (led[middle]) led |= leads_[middle];
    }
  }
}

bool Standings::is_tested(std::size_t a, std::size_t b) const {
  if (!is_open(a, b)) return true;
  const std::optional<Interval> ratio =
      (has_fixed_rounds(a, b) ? fixed_ : at_any_time_).lead.interval(paired(a, b).ratios);
  const double widest = margin(a, b) * tested_within;
  return ratio && ratio->high / ratio->low < widest * widest;
}

Rank Standings::rank(std::size_t entry) const {
  const auto ahead = std::ranges::count_if(leads_, [&](const auto& led) { return led[entry]; });
  return {static_cast<std::uint32_t>(1 + ahead),
          static_cast<std::uint32_t>(entries_.size() - leads_[entry].count())};
}

std::optional<Tie> Standings::tie(std::size_t entry) const {
  for (std::size_t other = 0; other < entries_.size(); ++other) {
    if (is_open(entry, other)) return Tie::undecided;
  }
  const Rank range = rank(entry);
  return range.best < range.worst ? std::optional(Tie::level) : std::nullopt;
}

}  // namespace pb
