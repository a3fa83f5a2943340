#pragma once

// The gate's edge cases and illegal inputs.

#include "challenges/common/definition.hpp"

namespace pb::exact_cover {

std::vector<CasePtr> plain_checks(Random& random);

// Each of these adds to the plain ones.
std::vector<CasePtr> colour_checks(Random& random);

std::vector<CasePtr> size_checks(Random& random);

}  // namespace pb::exact_cover
