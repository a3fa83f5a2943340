#include "judge/ranking/ranking.hpp"

#include <algorithm>

namespace pb {
namespace {

// Code placement alone is worth about this much of a time.
constexpr double time_margin = 0.01;

// The rounds of one process share its luck, so they are not independent evidence.
constexpr double few_restarts_factor = 10;

// Entries are called level only if their ratio is known to within this, either way.
constexpr double level_within = 1.10;

double margin_for(const EntryResult& first, const EntryResult& second, const Measure& measure) {
  const bool has_few = first.has_note(note::few_restarts) || second.has_note(note::few_restarts);
  return 1 + (measure ? measure->margin : time_margin) * (has_few ? few_restarts_factor : 1);
}

bool shows_more(const EntryResult& entry, const EntryResult& other, const Measure& measure) {
  return relative_cost(entry, other, measure) >= 1.0;
}

}  // namespace

double pair_alpha(std::size_t entries) {
  const std::size_t pairs = entries * (entries - 1) / 2;
  return 0.05 / static_cast<double>(std::max<std::size_t>(pairs, 1));
}

Lead who_leads(const EntryResult& first, const EntryResult& second, double alpha,
               const Measure& measure) {
  Pairing pairing = pair_up(first, second, measure);
  const std::optional<Interval> ratio = median_interval(std::move(pairing.ratios), alpha);
  if (!ratio) return Lead::none;
  const double margin = margin_for(first, second, measure);
  if (ratio->high * margin < 1 && pairing.total_a < pairing.total_b &&
      !shows_more(first, second, measure))
    return Lead::first;
  if (ratio->low > margin && pairing.total_b < pairing.total_a &&
      !shows_more(second, first, measure))
    return Lead::second;
  return Lead::none;
}

bool is_tested(const EntryResult& first, const EntryResult& second, double alpha,
               const Measure& measure) {
  const std::optional<Interval> ratio =
      median_interval(pair_up(first, second, measure).ratios, alpha);
  const double widest = margin_for(first, second, measure) * level_within;
  return ratio && ratio->high / ratio->low < widest * widest;
}

void rank(std::span<EntryResult* const> entries, const Measure& measure) {
  const double alpha = pair_alpha(entries.size());
  for (EntryResult* entry : entries) entry->rank = {1, static_cast<std::uint32_t>(entries.size())};
  for (std::size_t a = 0; a < entries.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Lead lead = who_leads(*entries[a], *entries[b], alpha, measure);
      if (lead == Lead::none) continue;
      --entries[lead == Lead::first ? a : b]->rank->worst;
      ++entries[lead == Lead::first ? b : a]->rank->best;
    }
  }
}

}  // namespace pb
