#pragma once

#include "challenges/function/definition.hpp"

namespace pb::assignment {

// Tables of pay, with or without names. Throws UsageError, with the file, line and cause.
TypedCalls read_calls(const TextFile& file, const WorkloadOptions& options);

}  // namespace pb::assignment
