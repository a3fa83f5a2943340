#pragma once

#include <optional>
#include <vector>

#include "scramblers/cube/illegal.hpp"
#include "scramblers/cube/scramble.hpp"

namespace pb::cube {

// One cube, and how it came about.
struct Puzzle {
  Cube cube = solved;
  bool legal = true;
  bool odd = false;  // whether every solution has an odd number of quarter turns
  const Damage* damage = nullptr;
  std::optional<std::vector<Turn>> scramble;
  std::string hold;  // "with white on top and green in front", if it was typed sticker by sticker

  static Puzzle solvable(const Cube& cube) { return {.cube = cube, .odd = needs_odd_turns(cube)}; }

  static Puzzle uniform(Random& random) { return solvable(stickers_of(uniform_pieces(random))); }

  static Puzzle scrambled(std::vector<Turn> turns) {
    Puzzle result = solvable(turned(solved, turns));
    result.scramble = std::move(turns);
    return result;
  }

  static Puzzle unsolvable(const Cube& base, const Damage& damage, Random& random) {
    return {.cube = damaged(base, damage, random), .legal = false, .damage = &damage};
  }
};

}  // namespace pb::cube
