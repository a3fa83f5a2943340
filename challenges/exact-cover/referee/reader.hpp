#pragma once

#include "challenges/common/definition.hpp"
#include "challenges/exact-cover/referee/builder.hpp"

namespace pb::exact_cover {

// Both throw UsageError, with the file, line and cause.
Reading read_puzzles(const TextFile& file);
TypedCases read_cases(const TextFile& file, const RefereeOptions& options);

}  // namespace pb::exact_cover
