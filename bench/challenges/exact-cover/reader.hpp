#pragma once

#include "challenges/exact-cover/builder.hpp"
#include "challenges/function/definition.hpp"

namespace pb::exact_cover {

// Both throw UsageError, with the file, line and cause.
Reading read_puzzles(const TextFile& file);
TypedCalls read_calls(const TextFile& file, const WorkloadOptions& options);

}  // namespace pb::exact_cover
