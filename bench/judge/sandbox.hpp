#pragma once

#include <optional>
#include <string_view>

#include "record/record.hpp"

namespace pb {

// Which guards this kernel has; the rest of the result is left empty.
Sandbox available_guards();

// Narrows the `available` guards to those that `mode` asks for. Throws UsageError if the mode is
// unknown, or is strict and one is missing.
Sandbox choose_guards(std::string_view mode, Sandbox available);

// What an entry can do because a guard is off.
std::optional<Warning> sandbox_warning(const Sandbox& sandbox);

}  // namespace pb
