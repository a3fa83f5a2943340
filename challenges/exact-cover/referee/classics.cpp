#include "challenges/exact-cover/referee/classics.hpp"

#include <algorithm>

#include "challenges/exact-cover/referee/case.hpp"
#include "scramblers/exact-cover/counter.hpp"

namespace pb::exact_cover {
namespace {

struct Solved {
  Instance instance;
  std::vector<std::vector<std::uint32_t>> solutions;
};

Solved solved(Instance instance) {
  Solved result{std::move(instance)};
  count_solutions(result.instance, 0, effort::unlimited, [&](auto options) {
    result.solutions.emplace_back(options.begin(), options.end());
  });
  return result;
}

CasePtr part_of(const Solved& whole, std::uint32_t one_in, Random& random) {
  const std::uint32_t options = whole.instance.option_count();
  std::vector<bool> kept;
  for (const std::uint32_t place : permutation(options, random)) {
    kept.push_back(place >= options / one_in);
  }
  const std::int64_t count = std::ranges::count_if(whole.solutions, [&](const auto& solution) {
    return std::ranges::all_of(solution, [&](std::uint32_t option) { return kept[option]; });
  });
  return make_case({shuffled(with_options(whole.instance, kept), random)},
                   {.quota = {0, random.below(4)}, .solutions = count});
}

}  // namespace

Maker thinned_classic(std::function<Instance()> make, std::uint32_t one_in) {
  const auto whole = std::make_shared<std::optional<Solved>>();
  return [whole, make = std::move(make), one_in](Random& random) {
    if (!*whole) *whole = solved(make());
    return part_of(**whole, one_in, random);
  };
}

}  // namespace pb::exact_cover
