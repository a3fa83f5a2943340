#pragma once

// How an entry's sanitized build is run. It has the same guards as any other.

#include <sys/types.h>

#include "record/record.hpp"
#include "submission/entrant.hpp"

namespace pb {

// Such a build is slower, so it gets longer.
Sandbox limits_for(const Entrant& entrant, Sandbox sandbox);

// AddressSanitizer reserves terabytes of addresses, so it cannot have the kernel's limit on those.
std::uint64_t address_limit(const Entrant& entrant, const Sandbox& sandbox);

// In place of that limit, the judge asks this of the process and its descendants as they run.
bool has_outgrown(const Entrant& entrant, const Sandbox& sandbox, pid_t process);

// Empty for any other build.
std::vector<std::string> sanitizer_settings(const Entrant& entrant);

}  // namespace pb
