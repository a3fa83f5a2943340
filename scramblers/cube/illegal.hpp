#pragma once

// Unsolvable cubes. The centres stay right and every sticker stays a colour.

#include <span>
#include <string_view>

#include "scramblers/cube/pieces.hpp"
#include "scramblers/random.hpp"

namespace pb::cube {

struct Damage {
  std::string_view name;

  // Taking the cube apart and putting it back: these three name the 11 unsolvable classes.
  int twist = 0;
  bool flip = false;
  bool swap = false;

  // Or moving stickers.
  void (*resticker)(Cube&, Random&) = nullptr;
};

std::span<const Damage> all_damage();

// `cube` must be solvable; the result never is.
Cube damaged(const Cube& cube, const Damage& damage, Random& random);

}  // namespace pb::cube
