#include "scramblers/exact-cover/families.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pb::exact_cover {
namespace {

using Diagonals = std::vector<std::uint32_t>;

// Before each row, `bend` may reorder the items of either direction's diagonals.
template <typename Bend>
Instance queens_with(std::uint32_t side, Bend bend) {
  const std::uint32_t count = 2 * side - 1;
  Instance instance{2 * side, 2 * count};
  Diagonals rising(count);
  Diagonals falling(count);
  std::iota(rising.begin(), rising.end(), 2 * side);
  std::iota(falling.begin(), falling.end(), 2 * side + count);
  for (std::uint32_t row = 0; row < side; ++row) {
    bend(rising);
    bend(falling);
    for (std::uint32_t column = 0; column < side; ++column) {
      instance.add(
          {{row}, {side + column}, {rising[row + column]}, {falling[side - 1 + row - column]}});
    }
  }
  return instance;
}

// Pair k takes two of the places, which are in order, that lie distances[k] apart.
Instance pairs_in(const std::vector<std::uint32_t>& places,
                  const std::vector<std::uint32_t>& distances) {
  const auto pairs = static_cast<std::uint32_t>(distances.size());
  Instance instance{3 * pairs};
  for (std::uint32_t pair = 0; pair < pairs; ++pair) {
    for (std::uint32_t first = 0; first < 2 * pairs; ++first) {
      for (std::uint32_t second = first + 1; second < 2 * pairs; ++second) {
        if (places[second] - places[first] != distances[pair]) continue;
        instance.add({{pair}, {pairs + first}, {pairs + second}});
      }
    }
  }
  return instance;
}

}  // namespace

Instance queens(std::uint32_t side) {
  return queens_with(side, [](Diagonals& /*straight*/) {});
}

Instance crooked_queens(std::uint32_t side, Random& random) {
  return queens_with(side, [&](Diagonals& diagonals) {
    for (std::uint32_t swaps = side / 3; swaps > 0; --swaps) {
      const std::uint32_t one = random.below(2 * side - 1);
      std::swap(diagonals[one], diagonals[random.below(2 * side - 1)]);
    }
  });
}

Instance langford(std::uint32_t pairs) {
  std::vector<std::uint32_t> places(2 * pairs);
  std::vector<std::uint32_t> distances(pairs);
  std::iota(places.begin(), places.end(), 0U);
  std::iota(distances.begin(), distances.end(), 2U);
  return pairs_in(places, distances);
}

Instance spaced_pairs(std::uint32_t pairs, bool solvable, Random& random) {
  constexpr std::uint32_t missing = 3;
  std::vector<std::uint32_t> places = permutation(2 * pairs + missing, random);
  places.resize(2 * pairs);
  std::vector<std::uint32_t> distances;
  // Long gaps fit in so few places that they leave nothing to search.
  do {
    random.shuffle(std::span(places));
    distances.clear();
    for (std::size_t i = 0; i < places.size(); i += 2) {
      const auto [near, far] = std::minmax(places[i], places[i + 1]);
      distances.push_back(far - near);
    }
  } while (std::ranges::max(distances) > pairs + missing);
  // In any solution, the distances and the places add up to an even number.
  if (!solvable) ++distances.front();
  std::ranges::sort(places);
  return pairs_in(places, distances);
}

Instance thinned(const Instance& instance, std::uint32_t count, Random& random) {
  std::vector<bool> kept;
  for (const std::uint32_t place : permutation(instance.option_count(), random)) {
    kept.push_back(place >= count);
  }
  return with_options(instance, kept);
}

Instance random_instance(const RandomShape& shape, Random& random) {
  Instance instance{shape.primary, shape.secondary};
  const auto any_length = [&] {
    return shape.shortest + random.below(shape.longest - shape.shortest + 1);
  };
  const auto any_colour = [&] { return shape.colours == 0 ? 0 : 1 + random.below(shape.colours); };
  const auto add_some = [&](Option& option, std::uint32_t count, const auto& pick) {
    for (const std::size_t goal = option.size() + count; option.size() < goal;) {
      const Use use = pick();
      if (std::ranges::find(option, use.item, &Use::item) == option.end()) option.push_back(use);
    }
  };
  const std::uint32_t secondary_each = std::min(shape.colours == 0 ? 1U : 2U, shape.secondary);

  for (std::uint32_t solution = 0; solution < shape.planted; ++solution) {
    std::vector<std::uint32_t> left = permutation(shape.primary, random);
    std::vector<Use> agreed;
    for (const std::uint32_t each : permutation(shape.secondary, random)) {
      agreed.push_back({shape.primary + each, any_colour()});
    }
    while (!left.empty()) {
      Option option;
      for (std::uint32_t length = any_length(); length > 0 && !left.empty(); --length) {
        option.push_back({left.back()});
        left.pop_back();
      }
      if (shape.colours > 0) {
        add_some(option, secondary_each, [&] { return agreed[random.below(shape.secondary)]; });
      } else if (!agreed.empty()) {
        option.push_back(agreed.back());
        agreed.pop_back();
      }
      instance.add(option);
    }
  }

  for (std::uint32_t i = 0; i < shape.noise; ++i) {
    Option option;
    add_some(option, std::min(any_length(), shape.primary),
             [&] { return Use{random.below(shape.primary)}; });
    add_some(option, random.below(secondary_each + 1), [&] {
      // Some uses have no colour, and so agree with nothing.
      const std::uint32_t item = shape.primary + random.below(shape.secondary);
      return Use{item, random.below(8) == 0 ? 0 : any_colour()};
    });
    instance.add(option);
  }
  return instance;
}

Instance forced_chain(std::uint32_t depth, Random& random) {
  // Link k is items 2k and 2k + 1. Each of its decoys holds one of them and an odd item of an
  // earlier link, and item 0 has no decoy. So the links are forced one after another.
  Instance instance{2 * depth};
  for (std::uint32_t link = 0; link < depth; ++link) {
    instance.add({{2 * link}, {2 * link + 1}});
    if (link == 0) continue;
    instance.add({{2 * link}, {2 * link - 1}});
    instance.add({{2 * link + 1}, {2 * random.below(link) + 1}});
  }
  return instance;
}

}  // namespace pb::exact_cover
