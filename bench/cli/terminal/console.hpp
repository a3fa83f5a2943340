#pragma once

// Results go to stdout, and everything else to stderr.

#include <string_view>

namespace pb {

// Whether `fd` is a terminal that can do more than print lines.
bool is_interactive(int fd);

// The same, and the user has not set NO_COLOR.
bool wants_colour(int fd);

// Throws UsageError if stdout cannot take it, as on a full disk.
void print(std::string_view text);

// For a command that has files to write, which must not be lost with its standard output. From now
// on `print` does not fail: it drops what a reader such as `head` no longer wants, and keeps any
// other error for `throw_if_printing_failed`.
void outlive_standard_output();

void throw_if_printing_failed();

void print_to_stderr(std::string_view text);

// "bench: warning: ..." on stderr, on one line whatever is in the message. `kind` may be empty.
void tell(std::string_view kind, std::string_view message);

}  // namespace pb
