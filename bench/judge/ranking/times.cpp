#include "judge/ranking/times.hpp"

#include <algorithm>
#include <cmath>

#include "record/pairing.hpp"

namespace pb {
namespace {

// When the rounds stop depends on the ratios, and hardly on one entry's own figures.
std::optional<Interval> own_interval(std::vector<double> values) {
  return SignTest(0.05, Stopping::fixed).interval(std::move(values));
}

// What one pair says of the logarithms of two entries' costs.
struct Link {
  double difference = 0;
  double weight = 0;  // the inverse of its variance, up to a factor; 0 if they share no round
};

Link link_of(const EntryResult& entry, const EntryResult& other, const Measure& measure) {
  constexpr double least_spread = 0.001;
  const Pairing pairing = pair_up(entry, other, measure);
  const std::optional<double> ratio = pairing.ratio();
  if (!ratio) return {};
  std::vector<double> misses;
  misses.reserve(pairing.ratios.size());
  for (const double each : pairing.ratios) misses.push_back(std::abs(std::log(each / *ratio)));
  const double spread = std::max(median(std::move(misses)), least_spread);
  return {std::log(*ratio), static_cast<double>(pairing.ratios.size()) / (spread * spread)};
}

using Links = std::vector<std::vector<Link>>;

Links links_of(std::span<EntryResult* const> entries, const Measure& measure) {
  Links links(entries.size(), std::vector<Link>(entries.size()));
  for (std::size_t a = 0; a < entries.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      links[a][b] = link_of(*entries[a], *entries[b], measure);
      links[b][a] = {-links[a][b].difference, links[a][b].weight};
    }
  }
  return links;
}

// Weighted least squares, by Gauss-Seidel. The start is close, so a few sweeps are enough.
void fit(const Links& links, std::vector<double>& logs) {
  constexpr int sweeps = 30;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t a = 0; a < logs.size(); ++a) {
      double pull = 0;
      double weight = 0;
      for (std::size_t b = 0; b < logs.size(); ++b) {
        pull += links[a][b].weight * (logs[b] + links[a][b].difference - logs[a]);
        weight += links[a][b].weight;
      }
      if (weight > 0) logs[a] += pull / weight;
    }
  }
}

// By how much each entry's own cost must be multiplied so that they can all be compared.
std::vector<double> corrections(std::span<EntryResult* const> entries, const Measure& measure) {
  if (entries.empty()) return {};
  std::vector<double> own;
  for (const EntryResult* entry : entries) own.push_back(std::log(*cost_of(*entry, measure)));
  const Links links = links_of(entries, measure);
  const std::size_t start = std::ranges::min_element(own) - own.begin();
  std::vector<double> logs = own;
  for (std::size_t i = 0; i < logs.size(); ++i) {
    if (links[i][start].weight > 0) logs[i] = own[start] + links[i][start].difference;
  }
  fit(links, logs);

  const std::size_t best = std::ranges::min_element(logs) - logs.begin();
  std::vector<double> factors;
  for (std::size_t i = 0; i < logs.size(); ++i) {
    const double factor = std::exp(logs[i] - logs[best] + own[best] - own[i]);
    // Rounding must not part figures that are equal.
    factors.push_back(std::abs(factor - 1) < 1e-12 ? 1 : factor);
  }
  return factors;
}

void scale(double& value, std::optional<Interval>& interval, double factor) {
  value *= factor;
  if (interval) *interval = {interval->low * factor, interval->high * factor};
}

}  // namespace

void add_own_times(EntryResult& result) {
  std::vector<double> per_case;
  std::vector<double> all_in;
  Mean mean;
  for (const Sample& sample : result.samples) {
    const auto cases = static_cast<double>(sample.cases);
    per_case.push_back(sample.ns / cases);
    all_in.push_back(sample.all_in_ns / cases);
    mean += {sample.ns, cases};
  }
  result.ns_per_case = median(per_case);
  result.ns_interval = own_interval(per_case);
  result.all_in_ns_per_case = median(all_in);
  result.mean_ns_per_case = mean.value();
}

void add_comparable_times(std::span<EntryResult* const> entries) {
  for (EntryResult* entry : entries) add_own_times(*entry);
  const std::vector<double> factors = corrections(entries, {});
  for (std::size_t i = 0; i < entries.size(); ++i) {
    scale(*entries[i]->ns_per_case, entries[i]->ns_interval, factors[i]);
    *entries[i]->all_in_ns_per_case *= factors[i];
  }
}

void add_comparable_scores(std::span<EntryResult* const> entries, const Score& kind) {
  for (EntryResult* entry : entries) {
    std::vector<double> scores;
    for (const Sample& sample : entry->samples) scores.push_back(sample.score.value_or(0));
    entry->score = median(scores);
    entry->score_interval = own_interval(scores);
  }
  const std::vector<double> factors = corrections(entries, kind);
  for (std::size_t i = 0; i < entries.size(); ++i)
    scale(*entries[i]->score, entries[i]->score_interval, cost_of(factors[i], kind));
}

}  // namespace pb
