#pragma once

#include <filesystem>
#include <string>

#include "judge/launching/executor.hpp"
#include "record/record.hpp"
#include "support/hidden_files.hpp"
#include "workload/workload.hpp"

namespace pb {

// The half of a package that runs beside an entry.
struct Driver {
  std::filesystem::path library;
  std::filesystem::path dll;  // if a DLL is to be run
  std::optional<LoadProblem> dll_problem;
};

// Starts a runner for each entrant, under the sandbox's guards and limits.
Launcher confined_launcher(const Driver& driver, const Workload::Traits& traits,
                           const Sandbox& sandbox, const HiddenFiles& hidden);

}  // namespace pb
