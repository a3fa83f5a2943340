#pragma once

#include "challenges/common/referee_case.hpp"
#include "challenges/cube/referee/puzzle.hpp"

namespace pb::cube {

constexpr const char* face_turns_figure = "face_turns";

struct Rules {
  std::uint32_t move_limit = 0;
  bool is_clocked = false;      // the board is on the solve clock
  double budget_s = 0;          // if it has one, every solve is recorded and its turns are counted
  bool is_budget_firm = false;  // so an entry that overruns it fails
};

// Room for all the positions of a watched solve.
constexpr std::size_t trace_bytes(const Rules& rules) {
  return (std::size_t{rules.move_limit} + 1) * sizeof(Cube);
}

std::shared_ptr<RefereeCase> make_case(Puzzle puzzle, const Rules& rules,
                                       std::optional<RefereeCase::Illegality> illegal = {});

}  // namespace pb::cube
