#pragma once

#include "challenges/challenge.hpp"

namespace pb::cube {

std::unique_ptr<Workload> make_workload(const WorkloadOptions& options);

}  // namespace pb::cube
