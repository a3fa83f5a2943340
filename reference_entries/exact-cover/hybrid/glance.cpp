#include "glance.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace hybrid {
namespace {

constexpr uint32_t most_items = 1024;
constexpr uint32_t most_words = 16;
constexpr uint32_t most_leaves = 40;

// `Words` is the length of a set of options, or 0 if that is only known at run time.
template <uint32_t Words>
class Glance {
 public:
  Glance(const ExactCover& input, uint32_t words) : input_(input), words_(words) {}

  // Returns false if the input is illegal.
  bool fill_columns() {
    const uint32_t items = input_.primary_items + input_.secondary_items;
    std::fill_n(columns_.data(), items * words(), 0);
    const uint32_t* const starts = input_.option_start;
    const uint32_t* const listed = input_.items;
    uint64_t repeated = 0;
    for (uint32_t option = 0, options = input_.options; option < options; ++option) {
      uint64_t* const word = &columns_[option / 64];
      const uint64_t bit = uint64_t{1} << option % 64;
      for (uint32_t at = starts[option], end = starts[option + 1]; at < end; ++at) {
        if (listed[at] >= items) return false;
        repeated |= word[listed[at] * words()] & bit;
        word[listed[at] * words()] |= bit;
      }
    }
    return repeated == 0;
  }

  std::optional<int64_t> search(int64_t limit, uint32_t* solutions, int64_t keep) {
    const uint32_t primaries = input_.primary_items;
    for (uint32_t item = 0; item < primaries; ++item) open_[item] = place_[item] = item;
    std::fill_n(levels_[0].live.data(), words(), UINT64_MAX);
    levels_[0].open = primaries;
    levels_[0].breadth = 1;
    const bool stops_early = limit == 1 || limit == 2;
    int64_t found = 0;
    uint32_t leaves = 0;
    for (Level* level = levels_.data();; ++level) {
      const uint32_t choices = level->open == 0 ? 0 : choose(*level);
      if (level->open == 0) {
        if (found < keep) write(level, solutions + found * (primaries + 1));
        if (++found == limit) return found;
      }
      if (choices == 0) {
        if (++leaves > most_leaves) return std::nullopt;
        do {
          if (level-- == levels_.data()) return found;
        } while (level->untried == 0);
      } else {
        level->untried = choices;
        level->option = UINT32_MAX;
        // If the other branches are like this one, the tree has about so many leaves.
        level[1].breadth = stops_early ? 1 : level->breadth * choices;
        if (level[1].breadth > most_leaves) return std::nullopt;
      }
      take_next(*level, level[1]);
    }
  }

 private:
  static constexpr uint32_t room = Words == 0 ? most_words : Words;

  struct Level {
    std::array<uint64_t, room> live;
    uint32_t open;  // so many items at the front of `open_`
    uint32_t breadth;
    uint32_t item;
    uint32_t untried;
    uint32_t option;  // the one that is being tried
  };

  uint32_t words() const { return Words == 0 ? words_ : Words; }
  const uint64_t* column(uint32_t item) const { return &columns_[item * words()]; }

  // Finds an item with the fewest options, and returns how many. It goes on from where it last
  // stopped, so a long run of forced moves does not pass the same items again and again.
  uint32_t choose(Level& level) {
    uint32_t fewest = UINT32_MAX;  // above the item's number
    uint32_t at = cursor_;
    for (uint32_t left = level.open; left > 0 && fewest >= 2 * most_items; --left, ++at) {
      if (at >= level.open) at = 0;
      const uint64_t* const options = column(open_[at]);
      uint32_t count = 0;
      for (uint32_t i = 0; i < words(); ++i) count += std::popcount(options[i] & level.live[i]);
      fewest = std::min(fewest, count * most_items + open_[at]);
    }
    level.item = fewest % most_items;
    cursor_ = place_[level.item];
    return fewest / most_items;
  }

  void take_next(Level& level, Level& next) {
    const uint64_t* const options = column(level.item);
    uint32_t word = ++level.option / 64;
    uint64_t bits = options[word] & level.live[word] & UINT64_MAX << level.option % 64;
    for (; bits == 0; bits = options[word] & level.live[word]) ++word;
    level.option = 64 * word + std::countr_zero(bits);
    --level.untried;

    std::array<uint64_t, room> live = level.live;
    uint32_t open = level.open;
    const uint32_t end = input_.option_start[level.option + 1];
    for (uint32_t at = input_.option_start[level.option]; at < end; ++at) {
      const uint32_t item = input_.items[at];
      for (uint32_t i = 0; i < words(); ++i) live[i] &= ~column(item)[i];
      if (item >= input_.primary_items) continue;
      // It goes just behind the open ones, so going back need only restore their number.
      const uint32_t last = open_[--open];
      open_[place_[last] = place_[item]] = last;
      open_[place_[item] = open] = item;
    }
    next.live = live;
    next.open = open;
  }

  void write(const Level* end, uint32_t* solution) const {
    *solution = static_cast<uint32_t>(end - levels_.data());
    for (const Level* level = levels_.data(); level != end; ++level) *++solution = level->option;
  }

  const ExactCover& input_;
  uint32_t words_;
  uint32_t cursor_ = 0;
  std::array<uint32_t, most_items> open_;
  std::array<uint32_t, most_items> place_;
  std::array<uint64_t, size_t{most_items} * room> columns_;
  std::array<Level, most_items + 1> levels_;
};

template <uint32_t Words>
std::optional<int64_t> glance_with(const ExactCover& input, uint32_t words, int64_t limit,
                                   uint32_t* solutions, int64_t keep) {
  Glance<Words> glance(input, words);
  return glance.fill_columns() ? glance.search(limit, solutions, keep) : std::nullopt;
}

}  // namespace

std::optional<int64_t> glance(const ExactCover& input, int64_t limit, uint32_t* solutions,
                              int64_t keep) {
  if (input.colours != nullptr || input.options > 64 * most_words ||
      uint64_t{input.primary_items} + input.secondary_items > most_items)
    return std::nullopt;
  const uint32_t words = (input.options + 63) / 64;
  if (words <= 1) return glance_with<1>(input, 1, limit, solutions, keep);
  if (words == 2) return glance_with<2>(input, 2, limit, solutions, keep);
  if (words <= 4) return glance_with<4>(input, 4, limit, solutions, keep);
  return glance_with<0>(input, words, limit, solutions, keep);
}

}  // namespace hybrid
