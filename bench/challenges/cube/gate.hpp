#pragma once

#include <span>

#include "challenges/challenge.hpp"
#include "challenges/cube/case.hpp"

namespace pb::cube {

// The standard gate, with the user's `own` cubes as one more group if there are any.
Gate make_gate(std::uint64_t seed, std::uint32_t move_limit, std::span<const Case> own);

}  // namespace pb::cube
