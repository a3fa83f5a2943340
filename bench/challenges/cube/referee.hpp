#pragma once

// The rules of the cube challenge, applied to what a runner reports of one solve.

#include <optional>
#include <span>
#include <vector>

#include "challenges/cases.hpp"
#include "challenges/cube/case.hpp"
#include "challenges/cube/messages.hpp"

namespace pb::cube {

struct Ruling {
  std::optional<Fault> fault;
  std::vector<Turn> turns;  // the proper moves before any fault, if the solve was watched
};

std::optional<Fault> referee_unsolvable(const Case& puzzle, const Answer& answer);

std::optional<Fault> referee_timed(const Case& puzzle, const Answer& answer);

// `states` is the start, then the cube after each call that returned 0 or 1.
Ruling referee_watched(const Case& puzzle, const Answer& answer, std::span<const Cube> states);

// How many of a passing solve's calls turned the cube.
std::uint32_t moves_made(const Case& puzzle, const Answer& answer);

}  // namespace pb::cube
