#pragma once

// The check that a command loses nothing by what it writes.

#include <filesystem>
#include <span>

#include "cli/terminal/options.hpp"
#include "submission/entrant.hpp"

namespace pb {

// Every command that can replace a file calls this before its work. It finds the outputs, and the
// inputs that options name, in `arguments`; `files` and `entries` are the other inputs. Throws
// UsageError if an output cannot be written, or would land on an input or on another output, by
// whatever link or spelling.
void guard_files(const Arguments& arguments, std::span<const std::string> files,
                 std::span<const Candidate> entries = {});

}  // namespace pb
