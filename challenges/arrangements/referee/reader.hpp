#pragma once

#include "challenges/common/definition.hpp"

namespace pb::arrangements {

// Only a timed case needs a key of its own.
constexpr std::uint64_t fixed_key = 0x9e3779b97f4a7c15U;

// A puzzle on each line. Throws UsageError, with the file, line and cause.
TypedCases read_cases(const TextFile& file, const RefereeOptions& options);

}  // namespace pb::arrangements
