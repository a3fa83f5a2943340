// Steps through the ways to fill some places from one pool, without recursion.
#pragma once

#include <algorithm>
#include <span>

#include "pool.hpp"

namespace iterative {

// Calls `then` for each way, with its symbols taken from the pool, which must have enough of them.
// `wheels` has room for each place's choice. Returns false as soon as `then` does.
template <class Then>
bool turn_odometer(Pool& pool, std::span<std::uint8_t> places, std::uint8_t* wheels, Then then) {
  std::size_t place = 0;
  std::uint32_t choice = 0;
  while (true) {
    for (; place < places.size() && pool.choices() > 1; ++place, choice = 0) {
      places[place] = pool[choice];
      wheels[place] = static_cast<std::uint8_t>(choice);
      pool.take(choice);
    }

    // Once one symbol is left, the other places need no wheels. That may be most of a long word.
    const std::size_t forced = places.size() - place;
    if (forced > 0) {
      std::fill_n(&places[place], forced, pool[0]);
      pool.take_only_symbol(forced);
    }
    if (!then()) return false;
    if (forced > 0) pool.put_back_only_symbol(forced);

    do {
      if (place == 0) return true;
      --place;
      choice = wheels[place];
      pool.put_back(choice, places[place]);
    } while (++choice == pool.choices());
  }
}

}  // namespace iterative
