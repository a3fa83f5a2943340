#pragma once

// Running a DLL: the Windows build of the runner, under Wine, inside bubblewrap.

#include "judge/launching/confined_runner.hpp"
#include "record/record.hpp"
#include "submission/entrant.hpp"
#include "support/hidden_files.hpp"
#include "support/process.hpp"
#include "wire/protocol.hpp"

namespace pb {

// Why this DLL cannot be run on this machine. `runner` is the Windows build, which may be missing.
std::optional<LoadProblem> wine_problem(const std::filesystem::path& runner, const Entrant& entrant,
                                        const Sandbox& sandbox);

// Unless the sandbox is off, the runner is a child of the process that this starts.
Program wine_program(const std::filesystem::path& runner, const Entrant& entrant,
                     const Sandbox& sandbox, const HiddenFiles& hidden, const Driver& driver,
                     wire::Extent capacity);

}  // namespace pb
