#include "judge/ranking/rank_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/ranking/ranking.hpp"
#include "judge/ranking/times.hpp"
#include "record/pairing.hpp"
#include "record/speed_marks.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr double speedup_alpha = 0.05;

void add_speedups(Board& board, std::span<EntryResult* const> timed) {
  const auto reference = std::ranges::find(timed, *board.reference, &EntryResult::name);
  if (reference == timed.end()) {
    board.warnings.push_back(
        {"no-reference",
         fmt::format("The reference, {}, was not ranked, so there are no speed-ups. "
                     "Give --reference an entry that passes.",
                     *board.reference)});
    return;
  }
  const SignTest test(speedup_alpha, board.stopping());
  for (EntryResult* entry : timed) {
    const double speedup = *(*reference)->ns_per_case / *entry->ns_per_case;
    entry->speedup = speedup;
    entry->speedup_interval = test.interval(pair_up(**reference, *entry).ratios);
    if (auto& interval = entry->speedup_interval)
      *interval = {std::min(interval->low, speedup), std::max(interval->high, speedup)};
  }
}

}  // namespace

bool takes_a_place(const EntryResult& entry) {
  return !(entry.contestant && entry.contestant->excluded) && !entry.has_note(note::earlier);
}

void rank_board(Board& board) {
  std::vector<EntryResult*> timed;
  for (EntryResult& entry : board.entries) {
    entry.rank.reset();
    entry.tie.reset();
    if (!entry.samples.empty()) timed.push_back(&entry);
  }
  add_comparable_times(timed);
  if (board.score) add_comparable_scores(timed, *board.score);
  std::vector<EntryResult*> ranked = timed;
  std::erase_if(ranked, [](const EntryResult* entry) { return !takes_a_place(*entry); });
  const Standings standings({ranked.begin(), ranked.end()}, board);
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    ranked[i]->rank = standings.rank(i);
    ranked[i]->tie = standings.tie(i);
  }
  if (board.reference && board.rounds > 0) add_speedups(board, timed);
  if (board.is_finished()) give_speed_marks(board);

  if (const std::size_t needed = fewest_rounds(ranked.size(), board.stopping());
      ranked.size() > 1 && board.rounds < needed && board.is_finished()) {
    board.warnings.push_back(
        {too_few_rounds,
         fmt::format("With {}, no two of these {} entries can be told apart. {}",
                     counted(board.rounds, "round"), ranked.size(),
                     board.stopping() == Stopping::fixed
                         ? fmt::format("Use --rounds {} or more.", needed)
                         : fmt::format("Raise --budget to allow {} rounds or more.", needed))});
  }

  std::ranges::stable_sort(board.entries, {}, [&](const EntryResult& entry) {
    return std::tuple(is_failure(entry.verdict), entry.verdict != Verdict::pass, !entry.rank,
                      cost_of(entry, board.score));
  });
}

}  // namespace pb
