#include "scramblers/cube/scramble.hpp"

namespace pb::cube {
namespace {

// A Fisher-Yates shuffle whose choices are the mixed-radix digits of `rank`. Returns its parity.
template <std::size_t Count>
bool permute(std::array<std::uint8_t, Count>& items, std::uint32_t rank) {
  bool odd = false;
#pragma GCC unroll 12
  for (std::uint32_t left = Count; left > 1; --left) {
    const std::uint32_t pick = rank % left;
    rank /= left;
    std::swap(items[left - 1], items[pick]);
    odd ^= pick != left - 1;
  }
  return odd;
}

// All spins but the last are the digits of `rank`; the last makes their sum a whole turn.
template <std::uint32_t Sides, std::size_t Count>
void spin(std::array<std::uint8_t, Count>& spins, std::uint32_t rank) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i + 1 < Count; ++i, rank /= Sides) {
    spins[i] = static_cast<std::uint8_t>(rank % Sides);
    sum += spins[i];
  }
  spins.back() = static_cast<std::uint8_t>((Sides - sum % Sides) % Sides);
}

bool is_wasted(std::span<const Turn> before, Turn next) {
  int repeats = 0;
  for (auto turn = before.rbegin(); turn != before.rend(); ++turn) {
    if (dot(frames[turn->face].normal, frames[next.face].normal) == 0) break;
    if (*turn == next.inverse()) return true;
    repeats += *turn == next ? 1 : 0;
  }
  return repeats >= 2;
}

}  // namespace

Pieces uniform_pieces(Random& random) {
  Pieces pieces;
  const bool corners_odd = permute(pieces.corner, random.below(40'320));
  const bool edges_odd = permute(pieces.edge, random.below(479'001'600));
  if (corners_odd != edges_odd) std::swap(pieces.edge[0], pieces.edge[1]);
  spin<3>(pieces.twist, random.below(2'187));
  spin<2>(pieces.flip, random.below(2'048));
  return pieces;
}

std::vector<Turn> random_scramble(Random& random, std::size_t length) {
  std::vector<Turn> turns;
  turns.reserve(length);
  while (turns.size() < length) {
    const Turn next = turn_numbered(static_cast<int>(random.below(turn_count)));
    if (!is_wasted(turns, next)) turns.push_back(next);
  }
  return turns;
}

Cube superflip() {
  Pieces pieces;
  pieces.flip.fill(1);
  return stickers_of(pieces);
}

}  // namespace pb::cube
