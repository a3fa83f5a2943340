#pragma once

#include "challenges/function/call.hpp"

namespace pb {

// With the names of families, each is timed apart: case i is of family (first_family + i) modulo
// their number.
std::unique_ptr<Cases> make_cases(std::vector<CallPtr> calls,
                                  std::vector<std::string> families = {},
                                  std::size_t first_family = 0);

wire::Extent extent_of(const Call& call);

}  // namespace pb
