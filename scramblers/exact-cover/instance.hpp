#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scramblers/random.hpp"

namespace pb::exact_cover {

// An item as one option has it.
struct Use {
  std::uint32_t item = 0;
  std::uint32_t colour = 0;
};

using Option = std::vector<Use>;

// The arrays of the ABI's ExactCover. It may be illegal.
struct Instance {
  std::uint32_t primary = 0;
  std::uint32_t secondary = 0;
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint32_t> items;
  std::vector<std::uint32_t> colours;  // parallel to `items`

  [[nodiscard]] std::uint32_t item_count() const { return primary + secondary; }
  [[nodiscard]] std::uint32_t option_count() const {
    return static_cast<std::uint32_t>(starts.size() - 1);
  }
  [[nodiscard]] bool has_colours() const;
  [[nodiscard]] bool can_be_chosen(std::uint32_t number) const;
  [[nodiscard]] Option option(std::uint32_t number) const;

  void add(const Option& option);

  bool operator==(const Instance&) const = default;
};

Instance instance_of(std::uint32_t primary, std::uint32_t secondary,
                     const std::vector<Option>& options);

struct Defect {
  enum class Kind : std::uint8_t { out_of_range, repeated, coloured_primary };

  Kind kind;
  std::uint32_t option;
  std::uint32_t item;
};

// The first thing that makes it illegal.
std::optional<Defect> defect_of(const Instance& instance);

// The same puzzle with its items and options in a new order. It must be legal.
Instance shuffled(const Instance& instance, Random& random);

// Only the options whose flag is set.
Instance with_options(const Instance& instance, const std::vector<bool>& kept);

// Only the items whose flag is set. Those out of range stay so.
Instance with_items(const Instance& instance, const std::vector<bool>& kept);

// 0 to count - 1, in random order.
std::vector<std::uint32_t> permutation(std::uint32_t count, Random& random);

}  // namespace pb::exact_cover
