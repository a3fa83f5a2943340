#pragma once

// The machine, and this process's place on it.

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "record/record.hpp"
#include "support/cores.hpp"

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

// So many of the allowed cores, or all that there are: first its own, and last any that share a
// physical core.
std::vector<int> cores_for(std::size_t threads);

// The other allowed cores. Those that share a physical core with one of these are left out, unless
// they are all that there is.
std::vector<int> cores_apart_from(std::span<const int> taken);

// Its threads and its children inherit them. False if the system refuses.
bool try_cores(pid_t process, std::span<const int> cores);

// The same, but a refusal of several cores is an error.
void keep_to_cores(pid_t process, std::span<const int> cores);

// The value of "Key:  123 kB" in a /proc file, in bytes; 0 if it is absent.
std::uint64_t kib_field(std::string_view text, std::string_view key);

}  // namespace pb
