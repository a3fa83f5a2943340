#include "support/statistics.hpp"

#include <algorithm>
#include <array>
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

// A gambler splits a stake of 1 among several guesses at a coin's chance of heads, and bets each
// part on every toss as its guess says. Against a fair coin, or a worse one, the chance that the
// whole ever reaches W is at most 1 / W, whenever one stops (Ville's inequality). This is the
// mixture of Howard et al., arXiv:1810.08240, with a large share on the sure bet, since most gaps
// are wide.
double wealth_after(std::size_t heads, std::size_t tails) {
  struct Guess {
    double chance;
    double share;
  };
  static constexpr std::array<Guess, 7> guesses{
      {{1, 0.3}, {0.95, 0.2}, {0.88, 0.15}, {0.8, 0.12}, {0.72, 0.1}, {0.64, 0.08}, {0.56, 0.05}}};
  double wealth = 0;
  for (const auto& [chance, share] : guesses) {
    const double lost = tails == 0 ? 0 : static_cast<double>(tails) * std::log(2 - 2 * chance);
    wealth += share * std::exp(static_cast<double>(heads) * std::log(2 * chance) + lost);
  }
  return wealth;
}

std::size_t heads_for_wealth(std::size_t tosses, double wealth) {
  std::size_t too_few = tosses / 2;
  std::size_t enough = tosses + 1;
  while (enough - too_few > 1) {
    const std::size_t heads = (too_few + enough) / 2;
    (wealth_after(heads, tosses - heads) >= wealth ? enough : too_few) = heads;
  }
  return enough;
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

std::size_t SignTest::needed(std::size_t count) const {
  if (needed_.size() <= count) needed_.resize(count + 1);
  std::size_t& known = needed_[count];
  if (known == 0) {
    known = stopping_ == Stopping::fixed ? count + 1 - tail_size(count, alpha_)
                                         : heads_for_wealth(count, 2 / alpha_);
  }
  return known;
}

std::size_t SignTest::fewest() const {
  std::size_t count = 1;
  while (needed(count) > count) ++count;
  return count;
}

std::optional<Interval> SignTest::interval(std::vector<double> values) const {
  const std::size_t most = needed(values.size());
  if (most > values.size()) return std::nullopt;
  const double low = nth(values, values.size() - most);
  return Interval{low, nth(values, most - 1)};
}

}  // namespace pb
