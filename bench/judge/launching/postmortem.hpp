#pragma once

// From the way a runner stopped to a verdict.

#include "record/record.hpp"
#include "submission/entrant.hpp"
#include "support/units.hpp"
#include "workload/cases.hpp"

namespace pb {

// "the system call socket".
std::string system_call_name(std::int64_t number);

Fault load_fault(const LoadProblem& problem);

Fault timeout_fault(Seconds limit, bool loading);

Fault too_many_threads_fault();

// `what` happened at the limit.
Fault memory_fault(std::string_view what, const Sandbox& sandbox);

// For a runner that is alive but has reported trouble.
Fault refusal_fault(const wire::Status& status, const Entrant& entrant, const Sandbox& sandbox);

// For a runner that has ended. `exit_status` is as waitpid gives it.
Fault death_fault(int exit_status, const wire::Status& status, const Sandbox& sandbox);

}  // namespace pb
