// Phase 2: solves a cube of G2 with the moves of G2, where a half turn costs two.
#pragma once

#include "../common/moves.hpp"

namespace two_phase {

// Extends `plan`, which has led to `cube`, to a solution of at most `limit` turns in all, or else
// returns false. Adds the nodes visited to `nodes`.
bool search_phase2(const cubies::Cube& cube, int limit, std::int64_t& nodes, cubies::Plan& plan);

}  // namespace two_phase
