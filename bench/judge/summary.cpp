#include "judge/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "judge/ranking.hpp"
#include "judge/times.hpp"
#include "record/pairing.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr double interval_alpha = 0.05;

std::map<std::string, std::string> notes_for(const Context& context, const Contender& contender) {
  const EntryResult& result = *contender.result;
  std::map<std::string, std::string> notes = context.workload.notes(result.figures);
  if (contender.plan.rounds_per_process > 1) {
    notes.emplace(note::few_restarts,
                  "its set-up is slow, so it was restarted less often and needs a 10% margin to be "
                  "told apart");
  }
  if (result.samples.size() < context.rounds) {
    notes.emplace(note::few_rounds, "it is slow, so it ran only some of the rounds");
  }
  if (*result.mean_ns_per_case > 1.3 * *result.ns_per_case) {
    notes.emplace(note::stalls,
                  "its mean is far above its median: a few rounds were much slower than the rest");
  }
  if (std::ranges::min(contender.seen.wall_over_cpu) > 2) {
    notes.emplace(note::waits,
                  "it spent most of its time off the processor, which no clock counts");
  }
  return notes;
}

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
    entry->speedup_interval = median_interval(pair_up(**reference, *entry).ratios, interval_alpha);
    if (auto& interval = entry->speedup_interval)
      *interval = {std::min(interval->low, speedup), std::max(interval->high, speedup)};
  }
}

}  // namespace

void summarise(const Context& context, const Contender& contender, Board& board) {
  EntryResult& result = *contender.result;
  const Observations& seen = contender.seen;
  add_own_times(result);
  if (seen.moves.count > 0) result.moves_per_case = seen.moves.value();
  for (const auto& [name, values] : seen.figures) result.figures[name] = median(values);
  for (const auto& [name, values] : seen.family_ns) result.family_ns[name] = median(values);
  result.setup_ns = static_cast<std::uint64_t>(median(seen.setup_ns));
  if (seen.peak_memory > 0) result.peak_memory_bytes = seen.peak_memory;

  for (const auto& [name, meaning] : notes_for(context, contender)) {
    result.notes.push_back(name);
    board.note_meanings[name] = meaning;
  }
}

void settle(Board& board) {
  std::vector<EntryResult*> timed;
  for (EntryResult& entry : board.entries) {
    if (!entry.samples.empty()) timed.push_back(&entry);
  }
  add_comparable_times(timed);
  std::vector<EntryResult*> ranked = timed;
  std::erase_if(ranked,
                [](const EntryResult* e) { return e->contestant && e->contestant->excluded; });
  rank(ranked);
  if (board.reference && board.rounds > 0) add_speedups(board, timed);

  if (const std::size_t needed = fewest_values(pair_alpha(ranked.size()));
      ranked.size() > 1 && board.rounds < needed) {
    board.warnings.push_back(
        {too_few_rounds,
         fmt::format(
             "With {}, no two of these {} entries can be told apart. Use --rounds {} or more.",
             counted(board.rounds, "round"), ranked.size(), needed)});
  }

  std::ranges::stable_sort(board.entries, {}, [](const EntryResult& entry) {
    return std::tuple(is_failure(entry.verdict), entry.verdict != Verdict::pass, !entry.rank,
                      entry.ns_per_case);
  });
}

}  // namespace pb
