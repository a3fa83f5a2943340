#pragma once

#include "judge/launching/referee_process.hpp"

namespace pb {

// Starts a referee, and bounds all that it says. `hash` is that of a package which did not come
// with the bench, and ends the workload's id.
std::unique_ptr<Workload> remote_workload(RefereeLaunch launch, const RefereeSetup& setup,
                                          const std::optional<Score>& score,
                                          const std::optional<std::string>& hash);

}  // namespace pb
