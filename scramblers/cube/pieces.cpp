#include "scramblers/cube/pieces.hpp"

#include <algorithm>
#include <numeric>

namespace pb::cube {
namespace {

template <std::size_t Count, std::size_t Sides>
constexpr Places<Count, Sides> find_places() {
  Places<Count, Sides> places{};
  std::size_t found = 0;
  for (int sticker = 0; sticker < sticker_count; ++sticker) {
    const Vector at = piece_position(sticker);
    const Vector first = frames[face_of(sticker)].normal;
    const Vector reference = at.y != 0 ? Vector{0, at.y, 0} : Vector{0, 0, at.z};
    if (dot(at, at) != Sides || first != reference) continue;

    std::array<Vector, 3> normals{first, at + first * -1};
    if (Sides == 3) {
      normals = {first, Vector{at.x, 0, 0}, Vector{0, 0, at.z}};
      if (cross(normals[0], normals[1]) == normals[2]) std::swap(normals[1], normals[2]);
    }
    for (std::size_t side = 0; side < Sides; ++side) {
      places[found][side] = static_cast<std::uint8_t>(sticker_at(at, normals[side]));
    }
    ++found;
  }
  return places;
}

template <std::size_t Count, std::size_t Sides>
void paint(Cube& cube, const Places<Count, Sides>& places,
           const std::array<std::uint8_t, Count>& piece,
           const std::array<std::uint8_t, Count>& spin) {
  for (std::size_t at = 0; at < Count; ++at) {
    for (std::size_t side = 0; side < Sides; ++side) {
      cube[places[at][(side + spin[at]) % Sides]] = solved[places[piece[at]][side]];
    }
  }
}

template <std::size_t Sides>
std::string spell(const Cube& cube, const std::array<std::uint8_t, Sides>& place,
                  const ColourNames& names) {
  std::string text;
  for (const std::uint8_t sticker : place) text += names[cube[sticker]];
  return text;
}

template <std::size_t Sides>
std::string place_name(const std::array<std::uint8_t, Sides>& place) {
  std::string name;
  for (const std::uint8_t sticker : place) name += face_letters[face_of(sticker)];
  return name;
}

// Finds the piece and spin that the stickers at `place` show. False if no real piece looks so.
template <std::size_t Count, std::size_t Sides>
bool recognise(const Cube& cube, const Places<Count, Sides>& places,
               const std::array<std::uint8_t, Sides>& place, std::uint8_t& piece,
               std::uint8_t& spin) {
  for (piece = 0; piece < Count; ++piece) {
    for (spin = 0; spin < Sides; ++spin) {
      std::size_t side = 0;
      while (side < Sides && cube[place[(side + spin) % Sides]] == solved[places[piece][side]]) {
        ++side;
      }
      if (side == Sides) return true;
    }
  }
  return false;
}

// Fills `piece` and `spin`, or says which piece is unreal or there twice.
template <std::size_t Count, std::size_t Sides>
std::optional<std::string> read(const Cube& cube, const Places<Count, Sides>& places,
                                const ColourNames& names, std::array<std::uint8_t, Count>& piece,
                                std::array<std::uint8_t, Count>& spin) {
  const std::string kind = Sides == 3 ? "corner" : "edge";
  for (std::size_t at = 0; at < Count; ++at) {
    if (!recognise(cube, places, places[at], piece[at], spin[at])) {
      auto mirrored = places[at];
      std::swap(mirrored[0], mirrored[1]);
      return "the " + kind + " at " + place_name(places[at]) + " has the colours " +
             spell(cube, places[at], names) +
             (recognise(cube, places, mirrored, piece[at], spin[at])
                  ? ", the mirror image of a real corner"
                  : ", which no real piece has");
    }
    for (std::size_t earlier = 0; earlier < at; ++earlier) {
      if (piece[earlier] != piece[at]) continue;
      return "the " + kind + " with the colours " + spell(solved, places[piece[at]], names) +
             " is there twice, at " + place_name(places[earlier]) + " and " +
             place_name(places[at]);
    }
  }
  return std::nullopt;
}

template <std::size_t Count>
bool is_odd(const std::array<std::uint8_t, Count>& permutation) {
  bool odd = false;
  for (std::size_t i = 0; i < Count; ++i) {
    for (std::size_t j = 0; j < i; ++j) odd ^= permutation[j] > permutation[i];
  }
  return odd;
}

// Names the piece if only one is spun; otherwise any of them could be the culprit.
template <std::size_t Count, std::size_t Sides>
std::optional<std::string> spin_defect(const Places<Count, Sides>& places,
                                       const std::array<std::uint8_t, Count>& spin) {
  if (std::accumulate(spin.begin(), spin.end(), 0U) % Sides == 0) return std::nullopt;
  if (std::ranges::count(spin, 0) == Count - 1) {
    const std::string name = place_name(places[std::ranges::max_element(spin) - spin.begin()]);
    return Sides == 3 ? "the corner at " + name + " is twisted"
                      : "the edge at " + name + " is flipped";
  }
  return Sides == 3 ? "a corner is twisted: the twists do not add up to whole turns"
                    : "an edge is flipped: the number of flipped edges is odd";
}

std::optional<std::string> colour_defect(const Cube& cube, const ColourNames& names) {
  for (const std::uint8_t colour : cube) {
    if (colour >= face_count) return "a sticker is not one of the six colours";
  }
  for (int colour = 0; colour < face_count; ++colour) {
    if (cube[centre_of(colour)] != colour) return "a centre has the wrong colour";
  }
  for (int colour = 0; colour < face_count; ++colour) {
    if (const auto count = std::ranges::count(cube, colour); count > 9) {
      return "the colour " + names[colour] + " is on " + std::to_string(count) + " stickers, not 9";
    }
  }
  return std::nullopt;
}

}  // namespace

constinit const Places<8, 3> corner_places = find_places<8, 3>();
constinit const Places<12, 2> edge_places = find_places<12, 2>();

Cube stickers_of(const Pieces& pieces) {
  Cube cube = solved;
  paint(cube, corner_places, pieces.corner, pieces.twist);
  paint(cube, edge_places, pieces.edge, pieces.flip);
  return cube;
}

bool needs_odd_turns(const Cube& cube) {
  // The set of a corner's colours identifies it, and orders the corners as well as a number would.
  const auto colour_sets = [](const Cube& stickers) {
    std::array<std::uint8_t, 8> sets{};
    for (std::size_t at = 0; at < sets.size(); ++at) {
      for (const std::uint8_t sticker : corner_places[at]) {
        sets[at] |= static_cast<std::uint8_t>(1U << stickers[sticker]);
      }
    }
    return sets;
  };
  static const bool solved_is_odd = is_odd(colour_sets(solved));
  return is_odd(colour_sets(cube)) != solved_is_odd;
}

std::optional<std::string> defect(const Cube& cube, const ColourNames& names) {
  Pieces p;
  if (auto why = colour_defect(cube, names)) return why;
  if (auto why = read(cube, corner_places, names, p.corner, p.twist)) return why;
  if (auto why = read(cube, edge_places, names, p.edge, p.flip)) return why;
  if (auto why = spin_defect(corner_places, p.twist)) return why;
  if (auto why = spin_defect(edge_places, p.flip)) return why;
  if (is_odd(p.corner) != is_odd(p.edge)) {
    return "two pieces are swapped: the corners and the edges differ in parity";
  }
  return std::nullopt;
}

}  // namespace pb::cube
