#pragma once

#include <filesystem>
#include <string>

#include "challenges/challenge.hpp"
#include "judge/executor.hpp"
#include "support/hidden_files.hpp"

namespace pb {

// Starts `runner_program` for each entrant, under the sandbox's guards and limits. For a DLL, it
// starts the program of the same name with .exe added.
Launcher confined_launcher(const std::filesystem::path& runner_program,
                           const std::string& challenge, const Workload::Traits& traits,
                           const Sandbox& sandbox, const HiddenFiles& hidden);

}  // namespace pb
