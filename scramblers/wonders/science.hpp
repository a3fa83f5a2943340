#pragma once

#include <array>
#include <cstdint>

namespace pb::wonders {

constexpr std::int32_t most_cards = 1'000'000;

// Gears, tablets and compasses.
using Piles = std::array<std::int64_t, 3>;

std::int64_t score_of(const Piles& piles);

// The piles after a best use of the jokers. No count is negative.
Piles best_piles(const Piles& piles, std::int64_t jokers);

}  // namespace pb::wonders
