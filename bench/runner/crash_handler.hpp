#pragma once

#include "runner/server.hpp"

namespace pb::runner {

// From now on, a fatal signal or exit() first notes in `status` what the judge cannot see from
// outside: which buffer was overrun, which system call was refused, whether memory had run out.
void install_crash_handler(wire::Status& status, const Server& server, const char* entry);

}  // namespace pb::runner
