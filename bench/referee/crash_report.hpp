#pragma once

// Leaves in the shared status what the judge needs to blame a package at the right line.

#include <string_view>

#include "workload/messages.hpp"

namespace pb::referee {

// From now on, a fatal signal or exit() first notes the stack. The judge sends SIGALRM for a hang.
void install_crash_report(RefereeStatus& status);

// By Part. Only places in these are noted.
void note_libraries(const std::vector<std::string>& paths);

// Names the package's function that is about to be called. The name must last.
void start_task(const char* name);

// Shows that the work goes on.
void count_step();

// The package has done something wrong, in the function that is running or at `place`.
[[noreturn]] void mistake(std::string_view what, const void* place = nullptr);

}  // namespace pb::referee
