// Between colours and stickers. Nothing here judges or solves the cube.
#include <puzzlebench/cube.h>

#include <algorithm>

#include "entry.hpp"

namespace cubies {
namespace {

constexpr std::string_view mike_letters = "ULFRDB";

// The faces above, right of, below and left of each face of a MikeCube.
constexpr std::string_view neighbours[face_count] = {"BRFL", "UFDB", "URDL",
                                                     "UBDF", "FRBL", "DRUL"};

// Stands in for a sticker that no real piece has.
constexpr std::uint8_t unknown = location_count;

class Converter {
 public:
  constexpr explicit Converter(const Kind& kind) {
    for (auto& row : sticker_with_) row.fill(unknown);
    for (std::uint8_t at = 0; at < location_count; ++at) {
      squares_[at] = square_of(kind, at);
      next_side_[at] = kind.next_side(at);
    }
    for (std::uint8_t at = 0; at < location_count; ++at)
      sticker_with_[squares_[at].face][squares_[next_side_[at]].face] = at;
  }

  void read(const MikeCube& mike, Stickers& stickers) const {
    const auto colour = [&](int at) {
      const auto [face, row, column] = squares_[at];
      return std::min<int>(static_cast<std::uint8_t>(mike.face[face].littleSquare[row][column]),
                           face_count);
    };
    for (int at = 0; at < location_count; ++at)
      stickers[at] = sticker_with_[colour(at)][colour(next_side_[at])];
  }

  void write(const Stickers& stickers, MikeCube& mike) const {
    for (int at = 0; at < location_count; ++at) {
      const auto [face, row, column] = squares_[at];
      mike.face[face].littleSquare[row][column] = static_cast<char>(squares_[stickers[at]].face);
    }
  }

 private:
  struct Square {
    int face, row, column;
  };

  // From the centre, one step towards each other face that the slot touches.
  static constexpr Square square_of(const Kind& kind, int at) {
    const auto face = static_cast<int>(mike_letters.find(kind.letters[at]));
    const auto touches = [&](int direction) {
      return static_cast<int>(kind.faces(at) >> face_letters.find(neighbours[face][direction]) & 1);
    };
    return {face, 1 + touches(2) - touches(0), 1 + touches(1) - touches(3)};
  }

  std::array<Square, location_count + 1> squares_{};  // The last is for `unknown`.
  std::array<int, location_count> next_side_{};
  // A sticker's colour and the next one round its piece identify it. The last is for non-colours.
  std::array<std::array<std::uint8_t, face_count + 1>, face_count + 1> sticker_with_{};
};

constexpr Converter edge_converter(edge_kind);
constexpr Converter corner_converter(corner_kind);

}  // namespace
}  // namespace cubies

PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  cubies::edge_converter.read(*mikePtr, rubikPtr->now.edges);
  cubies::corner_converter.read(*mikePtr, rubikPtr->now.corners);
  rubikPtr->played = 0;
}

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  cubies::edge_converter.write(rubikPtr->now.edges, *mikePtr);
  cubies::corner_converter.write(rubikPtr->now.corners, *mikePtr);
  for (int face = 0; face < cubies::face_count; ++face)
    mikePtr->face[face].littleSquare[1][1] = static_cast<char>(face);
}
