#pragma once

// The machine, and this process's place on it.

#include <cstdint>
#include <optional>
#include <string_view>

#include "record/record.hpp"

namespace pb {

Machine describe_machine();

// What the machine, and this process's control group, have left.
std::uint64_t available_memory();

// Sets what runners inherit and cannot set for themselves: the stack's size and address-space
// randomisation. Also makes room for their pipes.
void prepare_for_children();

// Keeps this process and its future children on the core that the kernel last chose for it, which
// is an idle one if there was any. Returns the core, or nothing if the system refuses.
std::optional<int> pin_to_one_core();

// The value of "Key:  123 kB" in a /proc file, in bytes; 0 if it is absent.
std::uint64_t kib_field(std::string_view text, std::string_view key);

}  // namespace pb
