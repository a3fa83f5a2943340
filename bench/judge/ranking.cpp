#include "judge/ranking.hpp"

#include <algorithm>

#include "record/pairing.hpp"

namespace pb {
namespace {

// Code placement alone is worth about this much.
constexpr double usual_margin = 1.01;

// The rounds of one process share its luck, so they are not independent evidence.
constexpr double few_restarts_margin = 1.10;

}  // namespace

double pair_alpha(std::size_t entries) {
  const std::size_t pairs = entries * (entries - 1) / 2;
  return 0.05 / static_cast<double>(std::max<std::size_t>(pairs, 1));
}

Lead who_leads(const EntryResult& first, const EntryResult& second, double alpha) {
  Pairing pairing = pair_up(first, second);
  const std::optional<Interval> ratio = median_interval(std::move(pairing.ratios), alpha);
  if (!ratio) return Lead::none;
  const double margin = first.has_note(note::few_restarts) || second.has_note(note::few_restarts)
                            ? few_restarts_margin
                            : usual_margin;
  if (ratio->high * margin < 1 && pairing.total_a < pairing.total_b) return Lead::first;
  if (ratio->low > margin && pairing.total_b < pairing.total_a) return Lead::second;
  return Lead::none;
}

void rank(std::span<EntryResult* const> entries) {
  const double alpha = pair_alpha(entries.size());
  for (EntryResult* entry : entries) entry->rank = {1, static_cast<std::uint32_t>(entries.size())};
  for (std::size_t a = 0; a < entries.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Lead lead = who_leads(*entries[a], *entries[b], alpha);
      if (lead == Lead::none) continue;
      --entries[lead == Lead::first ? a : b]->rank->worst;
      ++entries[lead == Lead::first ? b : a]->rank->best;
    }
  }
}

}  // namespace pb
