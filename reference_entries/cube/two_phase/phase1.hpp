// Phase 1: the ways into G2 = <U, D, R2, L2, F2, B2>, where nothing is twisted or flipped and the
// edges of the E slice are in it.
#pragma once

#include <functional>

#include "../common/moves.hpp"

namespace two_phase {

// Offers `accept` each sequence of `length` turns that enters G2 on its last turn, until it returns
// true. Returns whether it did, and adds the nodes visited to `nodes`.
bool search_phase1(const cubies::Cube& cube, int length, std::int64_t& nodes,
                   const std::function<bool(const cubies::Plan&)>& accept);

}  // namespace two_phase
