#pragma once

// From the way a runner stopped to a verdict.

#include "submission/entrant.hpp"
#include "workload/cases.hpp"

namespace pb {

// "the system call socket".
std::string system_call_name(std::int64_t number);

Fault load_fault(const LoadProblem& problem);

// For a runner that is alive but has reported trouble.
Fault refusal_fault(const wire::Status& status, const Entrant& entrant, const Sandbox& sandbox);

// For a runner that has ended. `exit_status` is as waitpid gives it.
Fault death_fault(int exit_status, const wire::Status& status, const Sandbox& sandbox);

}  // namespace pb
