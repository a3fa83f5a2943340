#include "equal_options.hpp"

#include <algorithm>
#include <bit>

namespace hybrid {
namespace {

uint64_t hash(std::span<const uint32_t> claims) {
  uint64_t sum = 0;
  for (const uint32_t claim : claims) sum = (std::rotl(sum, 23) + claim + 1) * scrambler;
  return sum;
}

}  // namespace

void merge_equal_options(Problem& problem) {
  std::vector<Option>& options = problem.options;
  if (options.empty()) return;
  problem.next_copy.resize(options.back().number + size_t{1});

  constexpr uint32_t vacant = UINT32_MAX;
  std::vector<uint32_t> slots(std::bit_ceil(2 * options.size()), vacant);
  uint32_t distinct = 0;
  for (const Option option : options) {
    const std::span claims(problem.claims.data() + option.first, option.length);
    std::ranges::sort(claims);  // primary items have the lowest numbers, so they still lead
    size_t at = hash(claims) >> (64 - std::countr_zero(slots.size()));
    while (slots[at] != vacant && !std::ranges::equal(claims, problem.claims_of(slots[at]))) {
      at = (at + 1) & (slots.size() - 1);
    }
    if (slots[at] == vacant) {
      slots[at] = distinct;
      options[distinct++] = option;
    } else {
      Option& equal = options[slots[at]];
      problem.next_copy[option.number] = equal.number;
      equal.number = option.number;
      ++equal.copies;
    }
  }
  options.resize(distinct);
}

}  // namespace hybrid
