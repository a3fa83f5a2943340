#pragma once

#include "challenges/function/definition.hpp"

namespace pb {

// Both keep references to the definition.
std::unique_ptr<Workload> suite_workload(const Definition& definition, const CallSuite& suite);
std::unique_ptr<Workload> own_workload(const Definition& definition, const TextFile& file,
                                       TypedCalls typed);

}  // namespace pb
