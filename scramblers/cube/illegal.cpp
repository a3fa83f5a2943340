#include "scramblers/cube/illegal.hpp"

namespace pb::cube {
namespace {

constexpr std::array<std::uint8_t, face_count> opposite{down, right, back, left, up, front};

template <const auto& Kind>
const auto& any_place(Random& random) {
  return Kind[random.below(static_cast<std::uint32_t>(Kind.size()))];
}

template <const auto& Kind>
auto two_places(Random& random) {
  constexpr auto count = static_cast<std::uint32_t>(Kind.size());
  const std::uint32_t first = random.below(count);
  return std::pair{Kind[first], Kind[(first + 1 + random.below(count - 1)) % count]};
}

int any_outer_sticker(Random& random) {
  const auto pick = static_cast<int>(random.below(48));
  return pick / 8 * 9 + pick % 8 + (pick % 8 >= 4 ? 1 : 0);
}

std::uint8_t any_colour(Random& random) {
  return static_cast<std::uint8_t>(random.below(face_count));
}

template <const auto& Kind>
void spin_one(Cube& cube, Random& random, int steps) {
  const auto& place = any_place<Kind>(random);
  const Cube before = cube;
  for (std::size_t side = 0; side < place.size(); ++side) {
    cube[place[(side + steps) % place.size()]] = before[place[side]];
  }
}

template <const auto& Kind>
void swap_two(Cube& cube, Random& random) {
  const auto [a, b] = two_places<Kind>(random);
  for (std::size_t side = 0; side < a.size(); ++side) std::swap(cube[a[side]], cube[b[side]]);
}

template <const auto& Kind>
void duplicate(Cube& cube, Random& random) {
  const auto [from, to] = two_places<Kind>(random);
  for (std::size_t side = 0; side < from.size(); ++side) cube[to[side]] = cube[from[side]];
}

// Gives one piece the same colour twice, or two colours of opposite faces.
template <const auto& Kind>
void make_impossible(Cube& cube, Random& random) {
  const auto& place = any_place<Kind>(random);
  const std::uint32_t side = random.below(static_cast<std::uint32_t>(place.size()));
  const std::uint8_t neighbour = cube[place[(side + 1) % place.size()]];
  cube[place[side]] = random.below(2) == 0 ? neighbour : opposite[neighbour];
}

void mirror_corner(Cube& cube, Random& random) {
  const auto& place = any_place<corner_places>(random);
  const std::uint32_t side = random.below(3);
  std::swap(cube[place[side]], cube[place[(side + 1) % 3]]);
}

void mirror_every_corner(Cube& cube, Random& /*random*/) {
  for (const auto& place : corner_places) std::swap(cube[place[1]], cube[place[2]]);
}

// Two edges trade a sticker, which leaves nine of each colour and often two real-looking pieces.
void trade_edge_stickers(Cube& cube, Random& random) {
  const auto [a, b] = two_places<edge_places>(random);
  std::swap(cube[a[1]], cube[b[1]]);
}

void swap_stickers(Cube& cube, Random& random) {
  const int first = any_outer_sticker(random);
  std::swap(cube[first], cube[any_outer_sticker(random)]);
}

void recolour_sticker(Cube& cube, Random& random) {
  const int sticker = any_outer_sticker(random);
  cube[sticker] = any_colour(random);
}

void recolour_all(Cube& cube, Random& random) {
  const bool one_colour = random.below(4) == 0;
  std::uint8_t colour = any_colour(random);
  for (int i = 0; i < sticker_count; ++i) {
    if (!one_colour) colour = any_colour(random);
    if (i != centre_of(face_of(i))) cube[i] = colour;
  }
}

constexpr auto damage_kinds = std::to_array<Damage>({
    {"a corner twisted clockwise", 1},
    {"a corner twisted anticlockwise", 2},
    {"an edge flipped", 0, true},
    {"two pieces swapped", 0, false, true},
    {"a clockwise twist and a flip", 1, true},
    {"an anticlockwise twist and a flip", 2, true},
    {"a clockwise twist and a swap", 1, false, true},
    {"an anticlockwise twist and a swap", 2, false, true},
    {"a flip and a swap", 0, true, true},
    {"a clockwise twist, a flip and a swap", 1, true, true},
    {"an anticlockwise twist, a flip and a swap", 2, true, true},
    {.name = "a mirrored corner", .resticker = mirror_corner},
    {.name = "every corner mirrored", .resticker = mirror_every_corner},
    {.name = "a duplicate corner", .resticker = duplicate<corner_places>},
    {.name = "a duplicate edge", .resticker = duplicate<edge_places>},
    {.name = "an impossible corner", .resticker = make_impossible<corner_places>},
    {.name = "an impossible edge", .resticker = make_impossible<edge_places>},
    {.name = "a sticker traded between two edges", .resticker = trade_edge_stickers},
    {.name = "two stickers swapped", .resticker = swap_stickers},
    {.name = "one sticker recoloured", .resticker = recolour_sticker},
    {.name = "all stickers recoloured", .resticker = recolour_all},
});

}  // namespace

std::span<const Damage> all_damage() { return damage_kinds; }

Cube damaged(const Cube& cube, const Damage& damage, Random& random) {
  // Moving stickers can happen to leave a solvable cube, as when two of one colour are swapped.
  for (;;) {
    Cube result = cube;
    if (damage.twist != 0) spin_one<corner_places>(result, random, damage.twist);
    if (damage.flip) spin_one<edge_places>(result, random, 1);
    if (damage.swap) {
      (random.below(2) == 0 ? swap_two<corner_places> : swap_two<edge_places>)(result, random);
    }
    if (damage.resticker != nullptr) damage.resticker(result, random);
    if (defect(result)) return result;
  }
}

}  // namespace pb::cube
