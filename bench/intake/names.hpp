#pragma once

#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// Gives equal names the part of the path that differs: a/x.so and b/x.so become a/x and b/x. A
// built-in keeps its own name, since baselines depend on it.
void make_names_unique(std::vector<Candidate>& candidates);

}  // namespace pb
