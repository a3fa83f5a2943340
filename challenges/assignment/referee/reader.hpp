#pragma once

#include "challenges/common/definition.hpp"

namespace pb::assignment {

// Tables of pay, with or without names. Throws UsageError, with the file, line and cause.
TypedCases read_cases(const TextFile& file, const RefereeOptions& options);

}  // namespace pb::assignment
