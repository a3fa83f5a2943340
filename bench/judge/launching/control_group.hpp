#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace pb {

// The least that this process's control group, or any group above it, has left below its memory
// limit, in either version of cgroups. Nothing if none has a limit. /proc and /sys are below
// `root`.
std::optional<std::uint64_t> memory_left_in_groups(const std::filesystem::path& root = "/");

}  // namespace pb
