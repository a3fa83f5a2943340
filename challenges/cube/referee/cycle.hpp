#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scramblers/cube/cube.hpp"

namespace pb::cube {

struct Cycle {
  std::size_t start = 0;    // how many turns came before it
  std::vector<Turn> turns;  // what is repeated from there to the end
  std::size_t period = 0;   // after how many turns the cube is back where it was
};

// The shortest sequence that `turns` ends by repeating, over at least its second half. This only
// explains a solve that hit the move limit: a solver with hidden state may repeat and then go on.
std::optional<Cycle> find_cycle(std::span<const Turn> turns);

}  // namespace pb::cube
