#pragma once

// Where each sticker lies in space. Every turn and every piece is derived from this, so the model
// has no hand-typed permutation to get wrong. x points right, y up and z to the front.

#include <array>
#include <cstdint>

namespace pb::cube {

constexpr int face_count = 6;
constexpr int sticker_count = 54;

enum Face : std::uint8_t { up, left, front, right, down, back };

struct Vector {
  int x = 0, y = 0, z = 0;

  constexpr bool operator==(const Vector&) const = default;
  constexpr Vector operator+(Vector v) const { return {x + v.x, y + v.y, z + v.z}; }
  constexpr Vector operator*(int k) const { return {x * k, y * k, z * k}; }
};

constexpr int dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

constexpr Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A quarter turn, clockwise to someone who looks at the face that `axis` points out of.
constexpr Vector rotated(Vector v, Vector axis) { return axis * dot(axis, v) + cross(v, axis); }

// How a face lies: its outward normal, and the directions in which its columns and rows count up.
struct FaceFrame {
  Vector normal, across, downward;
};

constexpr std::array<FaceFrame, face_count> frames{{
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
}};

constexpr int face_of(int sticker) { return sticker / 9; }
constexpr int centre_of(int face) { return face * 9 + 4; }

// The centre of the piece that carries a sticker.
constexpr Vector piece_position(int sticker) {
  const FaceFrame& frame = frames[face_of(sticker)];
  return frame.normal + frame.across * (sticker % 3 - 1) + frame.downward * (sticker % 9 / 3 - 1);
}

constexpr int sticker_at(Vector position, Vector normal) {
  int face = 0;
  while (frames[face].normal != normal) ++face;
  return centre_of(face) + 3 * dot(position, frames[face].downward) +
         dot(position, frames[face].across);
}

}  // namespace pb::cube
