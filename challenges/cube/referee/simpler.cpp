#include "challenges/cube/referee/simpler.hpp"

#include <algorithm>

#include "challenges/cube/messages.hpp"

namespace pb::cube {
namespace {

std::vector<Puzzle> simpler_unsolvable(const Puzzle& original, Random& random) {
  std::vector<Puzzle> cases;
  if (original.damage == nullptr || original.scramble) return cases;
  for (int attempt = 0; attempt < 24; ++attempt) {
    cases.push_back(Puzzle::unsolvable(solved, *original.damage, random));
    cases.back().scramble.emplace();
  }
  return cases;
}

// Ever longer scrambles; then the original's own, less one turn at a time.
std::vector<Puzzle> simpler_solvable(const Puzzle& original, Random& random) {
  constexpr std::size_t longest = 25;
  const std::size_t length = original.scramble ? original.scramble->size() : longest + 1;
  std::vector<Puzzle> cases;
  if (length > 0) cases.push_back(Puzzle::scrambled({}));
  for (int number = 0; length > 1 && number < turn_count; ++number) {
    cases.push_back(Puzzle::scrambled({turn_numbered(number)}));
  }
  for (std::size_t turns = 2; turns < std::min(length, longest + 1); ++turns) {
    for (int attempt = 0; attempt < (turns <= 4 ? 12 : 3); ++attempt) {
      cases.push_back(Puzzle::scrambled(random_scramble(random, turns)));
    }
  }
  for (std::size_t gone = 0;
       original.scramble && length > 2 && gone < std::min(length, 2 * longest); ++gone) {
    std::vector<Turn> turns = *original.scramble;
    turns.erase(turns.begin() + static_cast<std::ptrdiff_t>(gone));
    cases.push_back(Puzzle::scrambled(std::move(turns)));
  }
  return cases;
}

}  // namespace

std::vector<Puzzle> simpler_than(const Puzzle& original) {
  Digest digest;
  digest.add(original.cube.data());
  Random random({digest.value(), Purpose::shrink});
  return original.legal ? simpler_solvable(original, random) : simpler_unsolvable(original, random);
}

}  // namespace pb::cube
