#pragma once

#include <optional>
#include <string_view>

#include "record/record.hpp"

namespace pb {

bool is_under_valgrind();

// Which guards this kernel has; the rest of the result is left empty.
Sandbox available_guards();

// Narrows the `available` guards to those that `mode` asks for. Throws UsageError if the mode is
// unknown, or is strict and one is missing.
Sandbox choose_guards(std::string_view mode, Sandbox available);

// For before any code but the built-ins' is compiled or run. Throws UsageError if a guard is
// missing, unless the sandbox is off.
void require_guards(const Sandbox& sandbox);

// Nothing unless the sandbox is off.
std::optional<Warning> sandbox_warning(const Sandbox& sandbox);

}  // namespace pb
