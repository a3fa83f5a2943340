#pragma once

#include "challenges/function/definition.hpp"

namespace pb::magic_search {

// Orders alone, and grids. Throws UsageError, with the file, line and cause.
TypedCalls read_calls(const TextFile& file, const WorkloadOptions& options);

}  // namespace pb::magic_search
