#include "record/pairing.hpp"

#include <algorithm>
#include <cmath>

namespace pb {
namespace {

// The time or the score. Nothing if the sample has no such part.
std::optional<double> value_of_part(const Sample& sample, std::uint64_t cases, bool is_scored) {
  SharedPart part{sample.cases, sample.ns, sample.score};
  if (cases != sample.cases) {
    const auto found = std::ranges::find(sample.shared, cases, &SharedPart::cases);
    if (found == sample.shared.end()) return std::nullopt;
    part = *found;
  }
  if (is_scored) return part.score;
  return part.ns > 0 ? std::optional(part.ns) : std::nullopt;
}

}  // namespace

double cost_of(double score, const Score& kind) {
  // So that a score of 0 has a ratio to the others.
  constexpr double least = 1e-12;
  return kind.better == Better::lower ? std::max(score, least) : 1 / std::max(score, least);
}

std::optional<double> cost_of(const EntryResult& entry, const Measure& measure) {
  if (!measure) return entry.ns_per_case;
  return entry.score ? std::optional(cost_of(*entry.score, *measure)) : std::nullopt;
}

std::optional<double> relative_cost(const EntryResult& entry, const EntryResult& anchor,
                                    const Measure& measure) {
  const double own = cost_of(entry, measure).value_or(0);
  const double other = cost_of(anchor, measure).value_or(0);
  return own > 0 && other > 0 ? std::optional(own / other) : std::nullopt;
}

std::optional<double> Pairing::ratio() const {
  if (ratios.empty()) return std::nullopt;
  // In logarithms, so that a over b is exactly the inverse of b over a.
  std::vector<double> logs;
  logs.reserve(ratios.size());
  for (const double each : ratios) logs.push_back(std::log(each));
  return std::exp(median(std::move(logs)));
}

Pairing pair_up(const EntryResult& a, const EntryResult& b, const Measure& measure,
                std::uint32_t end_round) {
  const double sign = measure && measure->better == Better::higher ? -1 : 1;
  Pairing pairing;
  pairing.ratios.reserve(a.samples.size());
  pairing.rounds.reserve(a.samples.size());
  auto other = b.samples.begin();
  for (const Sample& sample : a.samples) {
    while (other != b.samples.end() && other->round < sample.round) ++other;
    if (other == b.samples.end() || sample.round >= end_round) break;
    if (other->round != sample.round) continue;

    const std::uint64_t cases = std::min(sample.cases, other->cases);
    const std::optional<double> of_a = value_of_part(sample, cases, measure.has_value());
    const std::optional<double> of_b = value_of_part(*other, cases, measure.has_value());
    if (!of_a || !of_b) continue;
    pairing.ratios.push_back(measure ? cost_of(*of_a, *measure) / cost_of(*of_b, *measure)
                                     : *of_a / *of_b);
    pairing.rounds.push_back(sample.round);
    pairing.total_a += sign * *of_a;
    pairing.total_b += sign * *of_b;
  }
  return pairing;
}

}  // namespace pb
