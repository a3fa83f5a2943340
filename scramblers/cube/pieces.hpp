#pragma once

// The cube as 8 corners and 12 edges, which is the view in which solvability can be decided.

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "scramblers/cube/cube.hpp"

namespace pb::cube {

// The places of one kind of piece, each as its stickers. The first sticker is on the top or bottom
// face (for a middle edge, the front or back), and a corner's stickers run clockwise.
template <std::size_t Count, std::size_t Sides>
using Places = std::array<std::array<std::uint8_t, Sides>, Count>;

extern const Places<8, 3> corner_places;
extern const Places<12, 2> edge_places;

// For each place: which piece is there, and how far it is twisted or flipped.
struct Pieces {
  std::array<std::uint8_t, 8> corner{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<std::uint8_t, 8> twist{};
  std::array<std::uint8_t, 12> edge{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  std::array<std::uint8_t, 12> flip{};
};

Cube stickers_of(const Pieces& pieces);

// Whether the corners are in an odd permutation. Every quarter turn changes this, so it is also
// whether every solution has an odd number of them. The cube must be made of real pieces.
bool needs_odd_turns(const Cube& cube);

using ColourNames = std::array<std::string, face_count>;

// Why the cube cannot be solved, naming the piece or the rule; nothing if it can.
std::optional<std::string> defect(const Cube& cube,
                                  const ColourNames& names = {"U", "L", "F", "R", "D", "B"});

}  // namespace pb::cube
