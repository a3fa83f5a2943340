// Turns as cubers count them: a half turn is one.
#pragma once

#include <algorithm>

#include "../common/cubies.hpp"

namespace two_phase {

using cubies::Cube;
using cubies::face_count;

// Three times the face, plus 0 for clockwise, 1 for a half turn and 2 for anticlockwise.
using FaceTurn = std::uint8_t;
inline constexpr int face_turn_count = 18;

// One bit for each.
using TurnSet = std::uint32_t;

constexpr int face_turned(FaceTurn turn) { return turn / 3; }
constexpr int quarters_of(FaceTurn turn) { return turn % 3 + 1; }
constexpr FaceTurn face_turn(int face, int quarters) {
  return static_cast<FaceTurn>(3 * face + quarters - 1);
}
constexpr FaceTurn undoing(FaceTurn turn) {
  return face_turn(face_turned(turn), 4 - quarters_of(turn));
}
constexpr TurnSet turns_of_face(int face) { return 7U << 3 * face; }

inline constexpr TurnSet all_turns = (1U << face_turn_count) - 1;

// U, D, R2, L2, F2 and B2 generate the subgroup H, which phase 1 enters and phase 2 stays in.
inline constexpr TurnSet subgroup_turns = 0b010'010'010'010'111'111;

// R, L, F and B. Every way into H ends with one of these or its reverse, and the two differ by a
// half turn, which is in H. So the search looks for the clockwise one, and tries both.
inline constexpr TurnSet entering_turns = 0b001'001'001'001'000'000;

// Opposite faces commute, so only one order of them is searched.
constexpr TurnSet turns_after(FaceTurn turn) {
  const int face = face_turned(turn);
  return all_turns & ~turns_of_face(face) & ~turns_of_face(face & ~1);
}

inline constexpr auto face_turn_cubes = [] {
  std::array<Cube, face_turn_count> cubes{};
  for (int face = 0; face < face_count; ++face) {
    Cube cube = Cube::solved();
    for (int quarters = 1; quarters <= 3; ++quarters)
      cubes[face_turn(face, quarters)] = cube = cube.then(cubies::turn_cubes[2 * face]);
  }
  return cubes;
}();

// The rotations and reflections that keep the UD axis, and so keep H. The first changes nothing.
inline constexpr int symmetry_count = 16;
inline constexpr auto symmetries = [] {
  std::array<Cube, symmetry_count> all{Cube::solved()};
  int count = 1;
  for (const std::string_view images : {"UDLRFB", "UDRLBF", "DURLFB", "UDFBRL"}) {
    const Cube mirror = cubies::carry(images);
    for (int i = 0; i < count; ++i) all[count + i] = all[i].then(mirror);
    count *= 2;
  }
  return all;
}();

inline constexpr auto inverse_symmetry = [] {
  std::array<std::uint8_t, symmetry_count> inverses{};
  for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    while (symmetries[symmetry].then(symmetries[inverses[symmetry]]) != Cube::solved())
      ++inverses[symmetry];
  }
  return inverses;
}();

// For each turn of a cube that is seen through a rotation or a reflection, that of the cube itself.
constexpr std::array<FaceTurn, face_turn_count> real_turns(const Cube& symmetry) {
  std::array<FaceTurn, face_turn_count> turns{};
  for (FaceTurn real = 0; real < face_turn_count; ++real) {
    const Cube seen = face_turn_cubes[real].seen_through(symmetry);
    turns[std::ranges::find(face_turn_cubes, seen) - face_turn_cubes.begin()] = real;
  }
  return turns;
}

class Sequence {
 public:
  static constexpr int longest = 30;  // any cube has a solution that short, however it enters H

  void add(FaceTurn turn) { turns_[size_++] = turn; }
  void add(const Sequence& more) {
    for (const FaceTurn turn : more) add(turn);
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] FaceTurn& operator[](int i) { return turns_[i]; }
  [[nodiscard]] FaceTurn operator[](int i) const { return turns_[i]; }
  [[nodiscard]] const FaceTurn* begin() const { return turns_.data(); }
  [[nodiscard]] const FaceTurn* end() const { return begin() + size_; }

 private:
  std::array<FaceTurn, longest> turns_{};
  std::uint8_t size_ = 0;
};

}  // namespace two_phase
