#pragma once

// The rules of the cube challenge, applied to what the driver reports of one solve.

#include <optional>
#include <span>
#include <vector>

#include "challenges/cube/messages.hpp"
#include "challenges/cube/referee/puzzle.hpp"
#include "workload/case_data.hpp"

namespace pb::cube {

struct Ruling {
  std::optional<Fault> fault;
  std::vector<Turn> turns;  // the proper moves before any fault, if the solve was watched
};

std::optional<Fault> referee_unsolvable(const Puzzle& puzzle, const Answer& answer);

std::optional<Fault> referee_timed(const Puzzle& puzzle, const Answer& answer);

// `states` is the start, then the cube after each call that returned 0 or 1.
Ruling referee_watched(const Puzzle& puzzle, const Answer& answer, std::span<const Cube> states);

// How many of a passing solve's calls turned the cube.
std::uint32_t moves_made(const Puzzle& puzzle, const Answer& answer);

}  // namespace pb::cube
