#include "judge/ranking/times.hpp"

#include <algorithm>
#include <cmath>

#include "record/pairing.hpp"

namespace pb {
namespace {

// What one pair says of two entries' log times.
struct Link {
  double difference = 0;
  double weight = 0;  // the inverse of its variance, up to a factor; 0 if they share no round
};

Link link_of(const EntryResult& entry, const EntryResult& other) {
  constexpr double least_spread = 0.001;
  const Pairing pairing = pair_up(entry, other);
  const std::optional<double> ratio = pairing.ratio();
  if (!ratio) return {};
  std::vector<double> misses;
  misses.reserve(pairing.ratios.size());
  for (const double each : pairing.ratios) misses.push_back(std::abs(std::log(each / *ratio)));
  const double spread = std::max(median(std::move(misses)), least_spread);
  return {std::log(*ratio), static_cast<double>(pairing.ratios.size()) / (spread * spread)};
}

using Links = std::vector<std::vector<Link>>;

Links links_of(std::span<EntryResult* const> entries) {
  Links links(entries.size(), std::vector<Link>(entries.size()));
  for (std::size_t a = 0; a < entries.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      links[a][b] = link_of(*entries[a], *entries[b]);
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

void show_time(EntryResult& entry, double ns) {
  const double factor = ns / *entry.ns_per_case;
  // Rounding must not part figures that are equal.
  if (std::abs(factor - 1) < 1e-12) return;
  *entry.ns_per_case *= factor;
  *entry.all_in_ns_per_case *= factor;
  if (auto& interval = entry.ns_interval)
    *interval = {interval->low * factor, interval->high * factor};
}

}  // namespace

void add_own_times(EntryResult& result) {
  constexpr double interval_alpha = 0.05;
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
  result.ns_interval = median_interval(per_case, interval_alpha);
  result.all_in_ns_per_case = median(all_in);
  result.mean_ns_per_case = mean.value();
}

void add_comparable_times(std::span<EntryResult* const> entries) {
  if (entries.empty()) return;
  std::vector<double> own;
  for (EntryResult* entry : entries) {
    add_own_times(*entry);
    own.push_back(std::log(*entry->ns_per_case));
  }
  const Links links = links_of(entries);
  const std::size_t start = std::ranges::min_element(own) - own.begin();
  std::vector<double> logs = own;
  for (std::size_t i = 0; i < logs.size(); ++i) {
    if (links[i][start].weight > 0) logs[i] = own[start] + links[i][start].difference;
  }
  fit(links, logs);

  const std::size_t fastest = std::ranges::min_element(logs) - logs.begin();
  for (std::size_t i = 0; i < logs.size(); ++i)
    show_time(*entries[i], std::exp(logs[i] - logs[fastest] + own[fastest]));
}

}  // namespace pb
