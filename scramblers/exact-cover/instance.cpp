#include "scramblers/exact-cover/instance.hpp"

#include <algorithm>
#include <numeric>

namespace pb::exact_cover {

bool Instance::has_colours() const {
  return std::ranges::any_of(colours, [](std::uint32_t colour) { return colour != 0; });
}

bool Instance::can_be_chosen(std::uint32_t number) const {
  return std::any_of(items.begin() + starts[number], items.begin() + starts[number + 1],
                     [&](std::uint32_t item) { return item < primary; });
}

Option Instance::option(std::uint32_t number) const {
  Option uses;
  uses.reserve(starts[number + 1] - starts[number]);
  for (std::uint32_t at = starts[number]; at < starts[number + 1]; ++at) {
    uses.push_back({items[at], colours[at]});
  }
  return uses;
}

void Instance::add(const Option& option) {
  for (const Use& use : option) {
    items.push_back(use.item);
    colours.push_back(use.colour);
  }
  starts.push_back(static_cast<std::uint32_t>(items.size()));
}

Instance instance_of(std::uint32_t primary, std::uint32_t secondary,
                     const std::vector<Option>& options) {
  Instance instance{primary, secondary};
  for (const Option& option : options) instance.add(option);
  return instance;
}

std::optional<Defect> defect_of(const Instance& instance) {
  using Kind = Defect::Kind;
  std::vector<std::uint32_t> last_seen_in(instance.item_count(), UINT32_MAX);
  for (std::uint32_t option = 0; option < instance.option_count(); ++option) {
    for (std::uint32_t at = instance.starts[option]; at < instance.starts[option + 1]; ++at) {
      const std::uint32_t item = instance.items[at];
      if (item >= instance.item_count()) return Defect{Kind::out_of_range, option, item};
      if (std::exchange(last_seen_in[item], option) == option) {
        return Defect{Kind::repeated, option, item};
      }
      if (item < instance.primary && instance.colours[at] != 0) {
        return Defect{Kind::coloured_primary, option, item};
      }
    }
  }
  return std::nullopt;
}

std::vector<std::uint32_t> permutation(std::uint32_t count, Random& random) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  random.shuffle(std::span(order));
  return order;
}

Instance shuffled(const Instance& instance, Random& random) {
  std::vector<std::uint32_t> renamed = permutation(instance.primary, random);
  for (const std::uint32_t each : permutation(instance.secondary, random)) {
    renamed.push_back(instance.primary + each);
  }
  Instance result{instance.primary, instance.secondary};
  for (const std::uint32_t number : permutation(instance.option_count(), random)) {
    Option option = instance.option(number);
    for (Use& use : option) use.item = renamed[use.item];
    random.shuffle(std::span(option));
    result.add(option);
  }
  return result;
}

Instance with_options(const Instance& instance, const std::vector<bool>& kept) {
  Instance result{instance.primary, instance.secondary};
  for (std::uint32_t number = 0; number < instance.option_count(); ++number) {
    if (kept[number]) result.add(instance.option(number));
  }
  return result;
}

Instance with_items(const Instance& instance, const std::vector<bool>& kept) {
  Instance result;
  std::vector<std::uint32_t> renamed;
  for (std::uint32_t item = 0; item < instance.item_count(); ++item) {
    renamed.push_back(result.item_count());
    if (kept[item]) ++(item < instance.primary ? result.primary : result.secondary);
  }
  const std::uint32_t dropped = instance.item_count() - result.item_count();
  for (std::uint32_t number = 0; number < instance.option_count(); ++number) {
    Option option;
    for (const auto [item, colour] : instance.option(number)) {
      if (item >= instance.item_count()) {
        option.push_back({item - dropped, colour});
      } else if (kept[item]) {
        option.push_back({renamed[item], colour});
      }
    }
    result.add(option);
  }
  return result;
}

}  // namespace pb::exact_cover
