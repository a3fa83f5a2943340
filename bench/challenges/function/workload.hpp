#pragma once

#include "challenges/function/definition.hpp"

namespace pb {

// The first keeps a reference to the suite.
std::unique_ptr<Workload> suite_workload(const Definition& definition, const CallSuite& suite);
std::unique_ptr<Workload> own_workload(const Definition& definition, const TextFile& file,
                                       TypedCalls typed);

}  // namespace pb
