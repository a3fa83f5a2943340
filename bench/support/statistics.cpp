#include "support/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace pb {
namespace {

// The largest k for which fewer than k heads in n tosses has a chance of at most alpha / 2.
std::size_t tail_size(std::size_t n, double alpha) {
  double log_chance = -static_cast<double>(n) * std::log(2.0);
  double tail = 0;
  for (std::size_t k = 0;; ++k) {
    tail += std::exp(log_chance);
    if (tail > alpha / 2) return k;
    log_chance += std::log(static_cast<double>(n - k) / static_cast<double>(k + 1));
  }
}

double nth(std::vector<double>& values, std::size_t n) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(n);
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace

double median(std::vector<double> values) {
  const double upper = nth(values, values.size() / 2);
  return values.size() % 2 == 1 ? upper : (upper + nth(values, values.size() / 2 - 1)) / 2;
}

std::optional<Interval> median_interval(std::vector<double> values, double alpha) {
  const std::size_t k = tail_size(values.size(), alpha);
  if (k == 0) return std::nullopt;
  const double low = nth(values, k - 1);
  return Interval{low, nth(values, values.size() - k)};
}

std::size_t fewest_values(double alpha) {
  std::size_t n = 1;
  while (tail_size(n, alpha) == 0) ++n;
  return n;
}

}  // namespace pb
