// Stickers to pieces and back, by one table look-up for each piece.
#include <puzzlebench/cube.h>

#include "cube.hpp"

namespace chain {
namespace {

struct Sighting {
  std::uint8_t piece;
  std::uint8_t twist;
};

// An unknown piece is written to the padding, so the piece that it displaces stays missing.
constexpr Sighting unknown = {15, 0};

// Edges (two sides) or corners (three).
template <int Sides, const Stickers& SlotStickers>
class Kind {
 public:
  static void read(const char* stickers, std::array<Location, 16>& locations) {
    locations.fill(missing);
#pragma GCC unroll 12
    for (int slot = 0; slot < location_count; slot += Sides) {
      unsigned colours = 0;
#pragma GCC unroll 3
      for (int side = 0; side < Sides; ++side)
        colours = colours * 8 + static_cast<unsigned char>(stickers[SlotStickers[slot + side]]);
      const Sighting seen = sightings[colours];
      locations[seen.piece] = static_cast<Location>(slot + seen.twist);
    }
  }

  // A missing piece is painted on the top centre.
  static void write(const std::array<Location, 16>& locations, char* stickers) {
#pragma GCC unroll 12
    for (int piece = 0; piece < location_count / Sides; ++piece) {
      const auto& targets = places[locations[piece]];
#pragma GCC unroll 3
      for (int side = 0; side < Sides; ++side)
        stickers[targets[side]] = static_cast<char>(SlotStickers[piece * Sides + side] / 9);
    }
  }

 private:
  // By a slot's colours, read as an octal number.
  static constexpr auto sightings = [] {
    std::array<Sighting, 1 << (3 * Sides)> table{};
    table.fill(unknown);
    for (int piece = 0; piece < location_count / Sides; ++piece) {
      for (int twist = 0; twist < Sides; ++twist) {
        int colours = 0;
        for (int side = 0; side < Sides; ++side)
          colours = colours * 8 + SlotStickers[piece * Sides + (side + Sides - twist) % Sides] / 9;
        table[colours] = {static_cast<std::uint8_t>(piece), static_cast<std::uint8_t>(twist)};
      }
    }
    return table;
  }();

  // By a piece's location: where its stickers lie.
  static constexpr auto places = [] {
    std::array<std::array<std::uint8_t, 4>, missing + 1> table{};
    table[missing].fill(4);
    for (int at = 0; at < location_count; ++at)
      for (int side = 0; side < Sides; ++side)
        table[at][side] = SlotStickers[at - at % Sides + (at + side) % Sides];
    return table;
  }();
};

using Edges = Kind<2, edge_stickers>;
using Corners = Kind<3, corner_stickers>;

}  // namespace
}  // namespace chain

PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  const char* const stickers = reinterpret_cast<const char*>(mikePtr);
  chain::Edges::read(stickers, rubikPtr->copies[0].edges);
  chain::Corners::read(stickers, rubikPtr->copies[0].corners);
  rubikPtr->copies[1] = rubikPtr->copies[0];
  rubikPtr->played = rubikPtr->checkpoint = rubikPtr->planned = rubikPtr->legs_planned = 0;
  rubikPtr->plan[0] = chain::no_turn;
}

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  char* const stickers = reinterpret_cast<char*>(mikePtr);
  const chain::Pieces& pieces = rubikPtr->now();
  std::memset(stickers, 0, sizeof(MikeCube));  // For the slots of unknown pieces.
  chain::Edges::write(pieces.edges, stickers);
  chain::Corners::write(pieces.corners, stickers);
  for (char face = 0; face < 6; ++face) stickers[9 * face + 4] = face;
}
