#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "record/record.hpp"
#include "support/units.hpp"

namespace pb {

// Processor time used so far.
struct Load {
  Seconds our_core_busy{};  // with time that a hypervisor took
  Seconds our_core_total{};
  Seconds others_busy{};
  Seconds others_total{};
  Seconds ours{};  // by this process and the children that have ended

  // `stat` is the text of /proc/stat, and `cores` are those that entries run on.
  static Load parse(std::string_view stat, std::span<const int> cores);
  // The referee is still running, so its time is not yet counted among the children's.
  static Load now(std::span<const int> cores, Seconds referee);
};

// The code of the warning for a board on which entries with threads lacked some of their cores.
constexpr const char* cores_taken = "cores-taken";

// A warning if other programs took enough of the machine between two readings to matter.
std::optional<Warning> busy_warning(const Load& before, const Load& after,
                                    bool has_threads = false);

}  // namespace pb
