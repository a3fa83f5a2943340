#pragma once

// The cube as 54 stickers, laid out exactly as a MikeCube.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scramblers/cube/geometry.hpp"

namespace pb::cube {

using Cube = std::array<std::uint8_t, sticker_count>;

// The letter of each face, and so of each colour.
constexpr std::string_view face_letters = "ULFRDB";

constexpr Cube solved = [] {
  Cube cube{};
  for (int i = 0; i < sticker_count; ++i) cube[i] = static_cast<std::uint8_t>(face_of(i));
  return cube;
}();

struct Turn {
  Face face = up;
  bool clockwise = true;

  bool operator==(const Turn&) const = default;
  [[nodiscard]] Turn inverse() const { return {face, !clockwise}; }
};

constexpr int turn_count = 12;

constexpr Turn turn_numbered(int number) {
  return {static_cast<Face>(number / 2), number % 2 == 0};
}

// Which layers turn, counted from the named face. Combine them for wide and whole-cube turns.
enum Layers : std::uint8_t { near_layer = 1, middle_layer = 2, far_layer = 4 };

Cube turned(const Cube& cube, Turn turn);
Cube turned(Cube cube, std::span<const Turn> turns);

// Turning the middle layer moves centres: pass the end result through `recoloured`.
Cube turned(const Cube& cube, Turn turn, unsigned layers);

// Renames the colours so that the centre of face i has colour i. The centres must all differ.
Cube recoloured(const Cube& cube);

// The one quarter turn that leads from `before` to `after`, if there is one.
std::optional<Turn> turn_between(const Cube& before, const Cube& after);

// "R'", and "R U' F".
std::string to_string(Turn turn);
std::string to_string(std::span<const Turn> turns);

// The sticker that stands at each place of the usual URFDLB facelet string.
int sticker_of_facelet(int facelet);

// The URFDLB facelet string. A sticker that is no colour is written as '?'.
std::string facelets(const Cube& cube);

}  // namespace pb::cube
