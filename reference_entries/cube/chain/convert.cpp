// Stickers to pieces, by one table look-up for each piece.
#include <puzzlebench/cube.h>

#include "cube.hpp"

namespace chain {
namespace {

struct alignas(4) Sighting {
  std::uint8_t piece;
  std::uint8_t twist;
  std::uint8_t both;  // As Slots has them.
};

// An unknown piece is written to the padding, so the piece that it displaces stays missing.
constexpr Sighting unknown = {15, 0, 0};

// Edges (two sides) or corners (three).
template <int Sides, const Stickers& SlotStickers>
class Kind {
 public:
  static void read(const char* stickers, std::array<Location, 16>& locations,
                   std::array<std::uint8_t, 16>& slots) {
    locations.fill(missing);
#pragma GCC unroll 12
    for (int slot = 0; slot < location_count; slot += Sides) {
      unsigned colours = 0;
#pragma GCC unroll 3
      for (int side = 0; side < Sides; ++side)
        colours = colours * 8 + static_cast<unsigned char>(stickers[SlotStickers[slot + side]]);
      const Sighting& seen = sightings[colours];
      locations[seen.piece] = static_cast<Location>(slot + seen.twist);
      slots[slot / Sides] = seen.both;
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
        table[colours] = {static_cast<std::uint8_t>(piece), static_cast<std::uint8_t>(twist),
                          static_cast<std::uint8_t>(piece + twist * Slots::twist)};
      }
    }
    return table;
  }();
};

using Edges = Kind<2, edge_stickers>;
using Corners = Kind<3, corner_stickers>;

}  // namespace
}  // namespace chain

PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  const char* const stickers = reinterpret_cast<const char*>(mikePtr);
  chain::Edges::read(stickers, rubikPtr->ahead.edges, rubikPtr->copies[0].edges);
  chain::Corners::read(stickers, rubikPtr->ahead.corners, rubikPtr->copies[0].corners);
  rubikPtr->copies[1] = rubikPtr->copies[0];
  rubikPtr->played = rubikPtr->checkpoint = rubikPtr->planned = rubikPtr->legs_planned = 0;
  rubikPtr->plan[0] = chain::no_turn;
}
