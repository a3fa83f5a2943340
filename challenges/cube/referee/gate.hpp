#pragma once

#include "challenges/cube/referee/case.hpp"

namespace pb::cube {

// An entry that fails one cube in 500 slips through this many more about once in 3,000 runs.
constexpr std::uint32_t extra_random_cubes = 3800;

// The cubes that every entry must pass.
std::vector<CasePtr> gate_cases(Random& random, const Rules& rules);

}  // namespace pb::cube
