#pragma once

#include <optional>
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

  // `stat` is the text of /proc/stat.
  static Load parse(std::string_view stat, int core);
  // The referee is still running, so its time is not yet counted among the children's.
  static Load now(int core, Seconds referee);
};

// A warning if other programs took enough of the machine between two readings to matter.
std::optional<Warning> busy_warning(const Load& before, const Load& after);

}  // namespace pb
