#include "challenges/cube/simpler.hpp"

#include <algorithm>

#include "challenges/cube/messages.hpp"

namespace pb::cube {
namespace {

std::vector<Case> simpler_unsolvable(const Case& original, Random& random) {
  std::vector<Case> cases;
  if (original.damage == nullptr || original.scramble) return cases;
  for (int attempt = 0; attempt < 24; ++attempt) {
    cases.push_back(Case::unsolvable(solved, *original.damage, random));
    cases.back().scramble.emplace();
  }
  return cases;
}

// Ever longer scrambles; then the original's own, less one turn at a time.
std::vector<Case> simpler_solvable(const Case& original, Random& random) {
  constexpr std::size_t longest = 25;
  const std::size_t length = original.scramble ? original.scramble->size() : longest + 1;
  std::vector<Case> cases;
  if (length > 0) cases.push_back(Case::scrambled({}));
  for (int number = 0; length > 1 && number < turn_count; ++number) {
    cases.push_back(Case::scrambled({turn_numbered(number)}));
  }
  for (std::size_t turns = 2; turns < std::min(length, longest + 1); ++turns) {
    for (int attempt = 0; attempt < (turns <= 4 ? 12 : 3); ++attempt) {
      cases.push_back(Case::scrambled(random_scramble(random, turns)));
    }
  }
  for (std::size_t gone = 0;
       original.scramble && length > 2 && gone < std::min(length, 2 * longest); ++gone) {
    std::vector<Turn> turns = *original.scramble;
    turns.erase(turns.begin() + static_cast<std::ptrdiff_t>(gone));
    cases.push_back(Case::scrambled(std::move(turns)));
  }
  return cases;
}

}  // namespace

std::vector<Case> simpler_than(const Case& original) {
  Random random({digest_of(original.cube), Purpose::shrink});
  return original.legal ? simpler_solvable(original, random) : simpler_unsolvable(original, random);
}

}  // namespace pb::cube
