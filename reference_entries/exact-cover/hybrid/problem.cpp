#include "problem.hpp"

#include <algorithm>
#include <numeric>

namespace hybrid {

bool Problem::load(const ExactCover& input) {
  const uint64_t items = uint64_t{input.primary_items} + input.secondary_items;
  const uint32_t entries = input.option_start[input.options] - input.option_start[0];

  // An input may declare billions of items and use three, so no table is sized by the declaration.
  plain_items_ = static_cast<uint32_t>(std::min<uint64_t>(items, entries));
  item_of.resize(plain_items_);
  std::iota(item_of.begin(), item_of.end(), 0U);
  last_seen_in_.assign(plain_items_, 0);
  others_.clear();
  primaries = input.primary_items;
  options.clear();
  claims.resize(entries);

  uint32_t first = 0;
  for (uint32_t number = 0; number < input.options; ++number) {
    const uint32_t begin = input.option_start[number];
    const uint32_t end = input.option_start[number + 1];
    uint32_t* front = claims.data() + first;
    uint32_t* back = front + (end - begin);
    for (uint32_t at = begin; at < end; ++at) {
      const uint32_t given = input.items[at];
      if (given >= items) return false;
      const uint32_t item = given < plain_items_ ? given : numbered_item(given);
      if (last_seen_in_[item] == number + 1) return false;
      last_seen_in_[item] = number + 1;

      const uint32_t colour = input.colours ? input.colours[at] : 0;
      if (given < input.primary_items) {
        if (colour != 0) return false;
        *front++ = item;
      } else {
        *--back = colour == 0 ? item : coloured_claim(item, colour);
      }
    }
    const auto leading = static_cast<uint32_t>(front - claims.data()) - first;
    if (leading == 0) continue;
    options.push_back({first, end - begin, leading, number, 1});
    first += end - begin;
  }
  claims.resize(first);
  return true;
}

uint32_t Problem::numbered_item(uint32_t item) {
  const uint32_t number = plain_items_ + others_.number(item);
  if (number == item_of.size()) {
    item_of.push_back(number);
    last_seen_in_.resize(item_of.size());
  }
  return number;
}

uint32_t Problem::coloured_claim(uint32_t item, uint32_t colour) {
  const uint32_t claim = plain_items_ + others_.number(uint64_t{colour} << 32 | item);
  if (claim == item_of.size()) item_of.push_back(item);
  return claim;
}

}  // namespace hybrid
