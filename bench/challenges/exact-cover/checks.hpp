#pragma once

// The gate's edge cases and illegal inputs.

#include "challenges/function/definition.hpp"

namespace pb::exact_cover {

std::vector<CallPtr> plain_checks(Random& random);

// Each of these adds to the plain ones.
std::vector<CallPtr> colour_checks(Random& random);

std::vector<CallPtr> size_checks(Random& random);

}  // namespace pb::exact_cover
