#pragma once

#include "challenges/common/definition.hpp"

namespace pb::magic_search {

// Orders alone, and grids. Throws UsageError, with the file, line and cause.
TypedCases read_cases(const TextFile& file, const RefereeOptions& options);

}  // namespace pb::magic_search
