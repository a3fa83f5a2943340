// The cube as a group: where each piece is, and how a turn moves it.
//
// An edge has 24 locations (12 slots x 2 flips) and so has a corner (8 slots x 3 twists). A
// location is the place of the piece's first sticker. Piece i is at home in slot i, untwisted.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace chain {

using Location = std::uint8_t;
inline constexpr int location_count = 24;
inline constexpr int edge_count = 12;
inline constexpr int corner_count = 8;

// Stands in for the location of a piece that the stickers do not show. No real one has this bit.
inline constexpr Location missing = 32;

// Each location's sticker in a MikeCube, clockwise within a corner. The slots are solved from the
// last to the first, so that the locations still in play are always 0 to some n.
using Stickers = std::array<std::uint8_t, location_count>;
inline constexpr Stickers edge_stickers = {3,  10, 1,  52, 5,  28, 7,  19,   // UL UB UR UF
                                           23, 30, 50, 32, 41, 34, 21, 14,   // FR BR DR FL
                                           37, 25, 48, 12, 39, 16, 43, 46};  // DF BL DL DB
inline constexpr Stickers corner_stickers = {
    0,  9,  51, 2,  53, 29, 6,  18, 11, 8,  27, 20,   // ULB UBR UFL URF
    38, 26, 33, 44, 35, 47, 36, 17, 24, 42, 45, 15};  // DFR DRB DLF DBL

// The location of every piece. Each kind fills one 128-bit lane; the padding means nothing.
struct alignas(32) Pieces {
  std::array<Location, 16> edges;
  std::array<Location, 16> corners;

  static constexpr Pieces solved() {
    return {{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22}, {0, 3, 6, 9, 12, 15, 18, 21}};
  }

  bool is_solved() const {
    static constexpr Pieces home = solved();
    return std::memcmp(edges.data(), home.edges.data(), edge_count) == 0 &&
           std::memcmp(corners.data(), home.corners.data(), corner_count) == 0;
  }

  // With as many slots as pieces, any mirrored, duplicate or impossible piece leaves one missing.
  bool is_complete() const {
    const std::uint64_t all = eight(&edges[0]) | eight(&edges[edge_count - 8]) | eight(&corners[0]);
    return (all & (0x0101010101010101 * missing)) == 0;
  }

 private:
  static std::uint64_t eight(const Location* first) {
    std::uint64_t word = 0;
    std::memcpy(&word, first, sizeof word);
    return word;
  }
};

// Where a sequence of turns takes the piece at each location.
struct Motion {
  std::array<Location, location_count> edges;
  std::array<Location, location_count> corners;

  static constexpr Motion none() {
    Motion motion{};
    for (Location at = 0; at < location_count; ++at) motion.edges[at] = motion.corners[at] = at;
    return motion;
  }

  constexpr Motion then(const Motion& next) const {
    Motion both{};
    for (int at = 0; at < location_count; ++at) {
      both.edges[at] = next.edges[edges[at]];
      both.corners[at] = next.corners[corners[at]];
    }
    return both;
  }

  // Moves the first few pieces of each kind; the rest of the result is zero.
  [[gnu::always_inline]] constexpr Pieces operator()(const Pieces& pieces,
                                                     int first_edges = edge_count,
                                                     int first_corners = corner_count) const {
    Pieces moved{};
#pragma GCC unroll 12
    for (int i = 0; i < first_edges; ++i) moved.edges[i] = edges[pieces.edges[i]];
#pragma GCC unroll 8
    for (int i = 0; i < first_corners; ++i) moved.corners[i] = corners[pieces.corners[i]];
    return moved;
  }
};

// Twice the face, plus one for anticlockwise.
using Turn = std::uint8_t;
inline constexpr Turn turn_count = 12;
inline constexpr Turn no_turn = turn_count;

// Where a clockwise turn of the face takes a sticker.
constexpr int sticker_after(int face, int sticker) {
  constexpr int rim[8] = {0, 1, 2, 5, 8, 7, 6, 3};
  constexpr int rings[6][12] = {{20, 19, 18, 11, 10, 9, 51, 52, 53, 29, 28, 27},
                                {0, 3, 6, 18, 21, 24, 36, 39, 42, 45, 48, 51},
                                {6, 7, 8, 27, 30, 33, 38, 37, 36, 17, 14, 11},
                                {26, 23, 20, 8, 5, 2, 53, 50, 47, 44, 41, 38},
                                {24, 25, 26, 33, 34, 35, 47, 46, 45, 15, 16, 17},
                                {2, 1, 0, 9, 12, 15, 42, 43, 44, 35, 32, 29}};
  for (int i = 0; i < 8; ++i)
    if (sticker == 9 * face + rim[i]) return 9 * face + rim[(i + 2) % 8];
  for (int i = 0; i < 12; ++i)
    if (sticker == rings[face][i]) return rings[face][(i + 3) % 12];
  return sticker;
}

// Indexed by Turn, no_turn included.
inline constexpr auto turn_motions = [] {
  const auto follow = [](const Stickers& stickers, int face, int at) {
    const int target = sticker_after(face, stickers[at]);
    return static_cast<Location>(std::find(stickers.begin(), stickers.end(), target) -
                                 stickers.begin());
  };
  std::array<Motion, turn_count + 1> motions{};
  for (int face = 0; face < 6; ++face) {
    Motion& clockwise = motions[2 * face];
    for (int at = 0; at < location_count; ++at) {
      clockwise.edges[at] = follow(edge_stickers, face, at);
      clockwise.corners[at] = follow(corner_stickers, face, at);
    }
    motions[2 * face + 1] = clockwise.then(clockwise).then(clockwise);
  }
  motions[no_turn] = Motion::none();
  return motions;
}();

}  // namespace chain
