// The cube as a permutation of its 24 edge stickers and of its 24 corner stickers.
//
// A location is a slot and a side of it: 2 * slot + side for edges, 3 * slot + side for corners. A
// sticker is numbered by its home. Positions, turns, rotations and reflections are all one type, so
// composing them needs no arithmetic of flips and twists.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cubies {

inline constexpr std::string_view face_letters = "UDRLFB";  // Face f is opposite f ^ 1.
inline constexpr int face_count = 6;
inline constexpr int location_count = 24;

// The sticker at each location.
using Stickers = std::array<std::uint8_t, location_count>;

// Edges or corners. A slot's first side is its U or D side, or else its F or B side.
struct Kind {
  std::string_view letters;  // The face of each location.
  int sides;

  constexpr int slots() const { return location_count / sides; }
  constexpr int face(int at) const { return static_cast<int>(face_letters.find(letters[at])); }
  constexpr int next_side(int at) const { return at - at % sides + (at + 1) % sides; }

  // The faces that the location's slot touches, one bit each.
  constexpr unsigned faces(int at) const {
    return 1U << face(at) | 1U << face(next_side(at)) | 1U << face(next_side(next_side(at)));
  }
};

// Each group of four slots is an orbit of the half turns, so the coordinates read plain ranges.
inline constexpr Kind edge_kind = {
    "UFUBDFDB"   // the M slice
    "URULDRDL"   // the S slice
    "FRFLBRBL",  // the E slice
    2};
inline constexpr Kind corner_kind = {
    "URFULBDLFDRB"   // one tetrad, each corner clockwise
    "UFLUBRDFRDBL",  // the other
    3};

struct Cube {
  Stickers edges;
  Stickers corners;

  static constexpr Cube solved() {
    Cube cube{};
    for (std::uint8_t at = 0; at < location_count; ++at) cube.edges[at] = cube.corners[at] = at;
    return cube;
  }

  constexpr Cube then(const Cube& next) const {
    Cube both{};
    for (int at = 0; at < location_count; ++at) {
      both.edges[at] = edges[next.edges[at]];
      both.corners[at] = corners[next.corners[at]];
    }
    return both;
  }

  constexpr Cube inverse() const {
    Cube undone{};
    for (std::uint8_t at = 0; at < location_count; ++at) {
      undone.edges[edges[at]] = at;
      undone.corners[corners[at]] = at;
    }
    return undone;
  }

  // The same position, carried through a rotation or reflection and recoloured to match.
  constexpr Cube seen_through(const Cube& symmetry) const {
    return symmetry.inverse().then(*this).then(symmetry);
  }

  // The piece in a slot.
  constexpr int edge(int slot) const { return edges[2 * slot] / 2; }
  constexpr int corner(int slot) const { return corners[3 * slot] / 3; }

  constexpr bool operator==(const Cube&) const = default;
};

// Takes the faces UDRLFB to `images`, moving only the pieces that touch one of `layers`.
constexpr Cube carry(std::string_view images, unsigned layers = ~0U) {
  const auto image = [&](int face) { return static_cast<int>(face_letters.find(images[face])); };
  const auto carry_kind = [&](const Kind& kind, Stickers& stickers) {
    for (std::uint8_t from = 0; from < location_count; ++from) {
      const unsigned faces = kind.faces(from);
      if ((faces & layers) == 0) continue;
      unsigned new_faces = 0;
      for (int face = 0; face < face_count; ++face) new_faces |= (faces >> face & 1) << image(face);
      for (int to = 0; to < location_count; ++to)
        if (kind.face(to) == image(kind.face(from)) && kind.faces(to) == new_faces)
          stickers[to] = from;
    }
  };
  Cube cube = Cube::solved();
  carry_kind(edge_kind, cube.edges);
  carry_kind(corner_kind, cube.corners);
  return cube;
}

// A quarter turn: twice the face, plus one for anticlockwise.
using Turn = std::uint8_t;
inline constexpr Turn turn_count = 12;

constexpr int face_of(Turn turn) { return turn / 2; }
constexpr Turn reverse(Turn turn) { return turn ^ 1; }

inline constexpr auto turn_cubes = [] {
  constexpr std::string_view clockwise[face_count] = {"UDFBLR", "UDBFRL", "BFRLUD",
                                                      "FBRLDU", "RLDUFB", "LRUDFB"};
  std::array<Cube, turn_count> cubes{};
  for (int face = 0; face < face_count; ++face) {
    cubes[2 * face] = carry(clockwise[face], 1U << face);
    cubes[2 * face + 1] = cubes[2 * face].inverse();
  }
  return cubes;
}();

}  // namespace cubies
