#include "judge/ranking/rank_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/ranking/ranking.hpp"
#include "judge/ranking/times.hpp"
#include "record/pairing.hpp"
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
  for (EntryResult* entry : timed) {
    const double speedup = *(*reference)->ns_per_case / *entry->ns_per_case;
    entry->speedup = speedup;
    entry->speedup_interval = median_interval(pair_up(**reference, *entry).ratios, speedup_alpha);
    if (auto& interval = entry->speedup_interval)
      *interval = {std::min(interval->low, speedup), std::max(interval->high, speedup)};
  }
}

}  // namespace

void rank_board(Board& board) {
  std::vector<EntryResult*> timed;
  for (EntryResult& entry : board.entries) {
    if (!entry.samples.empty()) timed.push_back(&entry);
  }
  add_comparable_times(timed);
  if (board.score) add_comparable_scores(timed, *board.score);
  std::vector<EntryResult*> ranked = timed;
  std::erase_if(ranked,
                [](const EntryResult* e) { return e->contestant && e->contestant->excluded; });
  rank(ranked, board.score);
  if (board.reference && board.rounds > 0) add_speedups(board, timed);

  if (const std::size_t needed = fewest_values(pair_alpha(ranked.size()));
      ranked.size() > 1 && board.rounds < needed) {
    board.warnings.push_back(
        {too_few_rounds,
         fmt::format(
             "With {}, no two of these {} entries can be told apart. Use --rounds {} or more.",
             counted(board.rounds, "round"), ranked.size(), needed)});
  }

  std::ranges::stable_sort(board.entries, {}, [&](const EntryResult& entry) {
    return std::tuple(is_failure(entry.verdict), entry.verdict != Verdict::pass, !entry.rank,
                      cost_of(entry, board.score));
  });
}

}  // namespace pb
