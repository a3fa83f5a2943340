#pragma once

#include <vector>

#include "challenges/cases.hpp"
#include "challenges/cube/case.hpp"

namespace pb::cube {

// Room for `count` timed cubes, or for that many watched ones.
wire::Extent extent_of(std::size_t count, Scrutiny scrutiny, std::uint32_t move_limit, Clock clock);

std::unique_ptr<Cases> make_cases(std::vector<Case> cases, std::uint32_t move_limit,
                                  Clock clock = Clock::all_in);

}  // namespace pb::cube
