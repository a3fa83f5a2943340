#pragma once

#include <functional>

#include "judge/launching/confined_runner.hpp"

namespace pb {

// Called with true just before an entry gets its cases, and with false just after.
using CallWatcher = std::function<void(bool)>;

// Runs entries in this process, where a profiler or a debugger can see them. It keeps a reference
// to `watcher`.
Launcher in_process_launcher(const Driver& driver, const Workload::Traits& traits,
                             const CallWatcher& watcher);

// For whole programs, which cannot run in this process.
Launcher watched_launcher(const Launcher& launch, const CallWatcher& watcher);

// From now on this process can read these paths and its own facts, write no file, open no socket
// and start no program. A profiler or a debugger that is watching it goes on working.
void confine_this_process(std::vector<std::string> readable);

}  // namespace pb
