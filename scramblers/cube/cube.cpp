#include "scramblers/cube/cube.hpp"

#include <puzzlebench/cube.h>

namespace pb::cube {
namespace {

static_assert(sizeof(Cube) == sizeof(MikeCube));

// After a turn, place i holds the sticker that was at source[i].
using Sources = std::array<std::uint8_t, sticker_count>;

constexpr Sources sources_of(Turn turn, unsigned layers) {
  const Vector outward = frames[turn.face].normal;
  const Vector axis = turn.clockwise ? outward : outward * -1;
  Sources source{};
  for (int from = 0; from < sticker_count; ++from) {
    const Vector position = piece_position(from);
    const bool moves = (layers >> (1 - dot(position, outward)) & 1U) != 0;
    const int to =
        moves ? sticker_at(rotated(position, axis), rotated(frames[face_of(from)].normal, axis))
              : from;
    source[to] = static_cast<std::uint8_t>(from);
  }
  return source;
}

constexpr auto face_turns = [] {
  std::array<Sources, turn_count> all{};
  for (int i = 0; i < turn_count; ++i) all[i] = sources_of(turn_numbered(i), near_layer);
  return all;
}();

Cube permuted(const Cube& cube, const Sources& source) {
  Cube result;
  for (int i = 0; i < sticker_count; ++i) result[i] = cube[source[i]];
  return result;
}

}  // namespace

Cube turned(const Cube& cube, Turn turn) {
  return permuted(cube, face_turns[2 * turn.face + (turn.clockwise ? 0 : 1)]);
}

Cube turned(Cube cube, std::span<const Turn> turns) {
  for (const Turn turn : turns) cube = turned(cube, turn);
  return cube;
}

Cube turned(const Cube& cube, Turn turn, unsigned layers) {
  return permuted(cube, sources_of(turn, layers));
}

Cube recoloured(const Cube& cube) {
  std::array<std::uint8_t, 256> colour{};
  for (std::uint8_t face = 0; face < face_count; ++face) colour[cube[centre_of(face)]] = face;
  Cube result;
  for (int i = 0; i < sticker_count; ++i) result[i] = colour[cube[i]];
  return result;
}

std::optional<Turn> turn_between(const Cube& before, const Cube& after) {
  for (int number = 0; number < turn_count; ++number) {
    const Sources& source = face_turns[number];
    int i = 0;
    while (i < sticker_count && after[i] == before[source[i]]) ++i;
    if (i == sticker_count) return turn_numbered(number);
  }
  return std::nullopt;
}

std::string to_string(Turn turn) {
  std::string name(1, face_letters[turn.face]);
  if (!turn.clockwise) name += '\'';
  return name;
}

std::string to_string(std::span<const Turn> turns) {
  std::string text;
  for (const Turn turn : turns) {
    if (!text.empty()) text += ' ';
    text += to_string(turn);
  }
  return text;
}

int sticker_of_facelet(int facelet) {
  constexpr std::array<Face, face_count> order{up, right, front, down, left, back};
  const Face face = order[facelet / 9];
  return face * 9 + (face == back ? 8 - facelet % 9 : facelet % 9);
}

std::string facelets(const Cube& cube) {
  std::string text;
  for (int i = 0; i < sticker_count; ++i) {
    const std::uint8_t colour = cube[sticker_of_facelet(i)];
    text += colour < face_count ? face_letters[colour] : '?';
  }
  return text;
}

}  // namespace pb::cube
