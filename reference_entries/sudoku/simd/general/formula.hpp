// The problem as the search sees it.
#pragma once

#include <cstdint>

#include "buffer.hpp"

namespace general {

// Twice a variable's number, plus 1 for its negation.
using Literal = uint32_t;

constexpr Literal no_literal = UINT32_MAX;

constexpr Literal literal_of(uint32_t variable) { return 2 * variable; }
constexpr uint32_t variable_of(Literal literal) { return literal / 2; }
constexpr Literal negation(Literal literal) { return literal ^ 1; }

struct Formula {
  uint32_t variables = 0;
  // Exactly one literal of each rule is true. A rule has at most 64, all of different variables.
  Lists rules;
  // Once so many, from the first on, are satisfied, propagation sets every variable.
  uint32_t leading_rules = 0;
};

}  // namespace general
