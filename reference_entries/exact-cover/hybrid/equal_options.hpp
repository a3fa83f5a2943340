#pragma once

#include "problem.hpp"

namespace hybrid {

// Replaces each set of equal options with one that has copies, so that a search tries it once and
// multiplies. The sweep has no need of this: equal options lead it to equal states.
void merge_equal_options(Problem& problem);

}  // namespace hybrid
