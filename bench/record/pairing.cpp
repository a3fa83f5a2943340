#include "record/pairing.hpp"

#include <algorithm>
#include <cmath>

namespace pb {
namespace {

// Zero if the sample has no such part.
double time_of_part(const Sample& sample, std::uint64_t cases) {
  if (sample.cases == cases) return sample.ns;
  const auto part = std::ranges::find(sample.shared, cases, &SharedPart::cases);
  return part == sample.shared.end() ? 0 : part->ns;
}

}  // namespace

std::optional<double> Pairing::ratio() const {
  if (ratios.empty()) return std::nullopt;
  // In logarithms, so that a over b is exactly the inverse of b over a.
  std::vector<double> logs;
  logs.reserve(ratios.size());
  for (const double each : ratios) logs.push_back(std::log(each));
  return std::exp(median(std::move(logs)));
}

Pairing pair_up(const EntryResult& a, const EntryResult& b) {
  Pairing pairing;
  pairing.ratios.reserve(a.samples.size());
  auto other = b.samples.begin();
  for (const Sample& sample : a.samples) {
    while (other != b.samples.end() && other->round < sample.round) ++other;
    if (other == b.samples.end()) break;
    if (other->round != sample.round) continue;

    const std::uint64_t cases = std::min(sample.cases, other->cases);
    const double time_a = time_of_part(sample, cases);
    const double time_b = time_of_part(*other, cases);
    if (time_a <= 0 || time_b <= 0) continue;
    pairing.ratios.push_back(time_a / time_b);
    pairing.total_a += time_a;
    pairing.total_b += time_b;
  }
  return pairing;
}

}  // namespace pb
