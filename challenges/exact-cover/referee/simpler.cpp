#include "challenges/exact-cover/referee/simpler.hpp"

#include <algorithm>

namespace pb::exact_cover {
namespace {

// Flags for `count` things with a run of them left out: each half, then each quarter, and so on.
std::vector<std::vector<bool>> ways_to_drop(std::uint32_t count, std::size_t most) {
  std::vector<std::vector<bool>> ways;
  for (std::uint32_t run = (count + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
    for (std::uint32_t first = 0; first < count && ways.size() < most; first += run) {
      std::vector<bool>& kept = ways.emplace_back(count, true);
      std::fill(kept.begin() + first, kept.begin() + std::min(first + run, count), false);
    }
  }
  return ways;
}

// What is left to do once this option is chosen, had its secondary items been free.
Instance after_choosing(const Instance& instance, std::uint32_t chosen) {
  std::vector<bool> items(instance.item_count(), true);
  for (const Use& use : instance.option(chosen)) {
    if (use.item < instance.primary) items[use.item] = false;
  }
  std::vector<bool> options;
  for (std::uint32_t number = 0; number < instance.option_count(); ++number) {
    options.push_back(std::ranges::all_of(instance.option(number), [&](const Use& use) {
      return use.item >= instance.primary || items[use.item];
    }));
  }
  return with_items(with_options(instance, options), items);
}

}  // namespace

std::vector<Instance> simpler_than(const Instance& instance) {
  // The list is made whole, so a large instance gets a short one.
  const std::size_t most = std::clamp<std::size_t>(200'000 / (instance.items.size() + 1), 2, 60);
  std::vector<Instance> simpler;
  for (std::uint32_t option = 0; option < instance.option_count() && option < most / 4; ++option) {
    if (instance.can_be_chosen(option)) simpler.push_back(after_choosing(instance, option));
  }
  for (const std::vector<bool>& kept : ways_to_drop(instance.option_count(), most)) {
    simpler.push_back(with_options(instance, kept));
  }
  // Dropping an item can multiply the solutions, which only a small instance can afford.
  constexpr std::uint32_t few_options = 16;
  if (instance.option_count() <= few_options) {
    for (const std::vector<bool>& kept : ways_to_drop(instance.item_count(), most)) {
      simpler.push_back(with_items(instance, kept));
    }
  }
  return simpler;
}

}  // namespace pb::exact_cover
