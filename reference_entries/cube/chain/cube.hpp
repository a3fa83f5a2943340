// cube-chain's RubiksCube: the pieces, and the turns planned for them.
//
//   plan     | no_turn | stage 1 | stage 2 | stage 3 | ...
//                           ^ played    ^ checkpoint ^ planned     (turn n is plan[n])
//   copies   | the cube after an even number of turns | after an odd number |
//
// A call that read what the last call wrote would wait for that store to be forwarded, which takes
// longer than all the rest of the call. So turn n overwrites the older copy: it takes the cube as
// it was after turn n - 2 through turns n - 1 and n in one look-up. Two chains then run at once,
// and the newer copy is always the true cube.
#pragma once

#include "slots.hpp"
#include "stages.hpp"

struct RubiksCube {
  std::array<chain::Slots, 2> copies;
  chain::Pieces ahead;  // The cube as it will be after the planned turns.
  std::size_t played;
  std::size_t checkpoint;  // When `played` gets here, there is more to do than turn.
  std::size_t planned;
  std::size_t legs_planned;
  std::array<chain::Turn,
             1 + chain::last_stage * sizeof(chain::Step::sequence) + sizeof(chain::Finish)>
      plan;

  const chain::Slots& now() const { return copies[played % 2]; }
};
