#include "scramblers/wonders/science.hpp"

#include <algorithm>

namespace pb::wonders {

std::int64_t score_of(const Piles& piles) {
  const auto [a, b, c] = piles;
  return a * a + b * b + c * c + 7 * std::min({a, b, c});
}

// Moving k jokers from another pile to the largest gains at least 2k^2 in squares, and loses at
// most 7k in sets. That pays once k is 4, so all but the largest pile end with three jokers or
// fewer.
Piles best_piles(const Piles& piles, std::int64_t jokers) {
  Piles best = piles;
  std::int64_t best_score = -1;
  for (std::size_t largest = 0; largest < piles.size(); ++largest) {
    for (std::int64_t first = 0; first <= 3; ++first) {
      for (std::int64_t second = 0; second <= 3 && first + second <= jokers; ++second) {
        Piles tried = piles;
        tried[largest] += jokers - first - second;
        tried[(largest + 1) % 3] += first;
        tried[(largest + 2) % 3] += second;
        if (const std::int64_t score = score_of(tried); score > best_score) {
          best = tried;
          best_score = score;
        }
      }
    }
  }
  return best;
}

}  // namespace pb::wonders
