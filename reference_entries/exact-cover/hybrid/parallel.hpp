// A count on several cores. The problem is cut into many smaller ones that share no solution, and
// each thread takes the next until none is left.
#pragma once

#include "solver.hpp"

namespace hybrid {

// As SolveExactCover with no limit, for legal input. The kept solutions do not depend on which
// thread was the quickest.
int64_t count_in_parallel(const ExactCover& input, unsigned threads, Solver& solver,
                          uint32_t* solutions, int64_t keep);

}  // namespace hybrid
