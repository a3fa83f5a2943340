#pragma once

#include "judge/launching/executor.hpp"
#include "workload/workload.hpp"

namespace pb {

// The judge's end of the memory that it shares with a runner. Whatever it reads there it copies
// first and bounds after, since the runner can change it at any moment.
class Exchange {
 public:
  explicit Exchange(const Workload::Traits& traits);

  [[nodiscard]] const SharedMemory& memory() const { return memory_; }
  [[nodiscard]] wire::Extent capacity() const { return layout_.capacity; }

  wire::Command put(const Cases& cases, Range range, CheckMode mode, wire::Shifts shifts = {});

  // Fills in all of the reply but the judge's own timings.
  [[nodiscard]] Reply take(const Cases& cases, const wire::Command& command) const;

  [[nodiscard]] std::uint32_t cases_done() const { return shared().cases_done; }
  [[nodiscard]] bool has_error() const { return shared().error != wire::RunnerError::none; }

  // A copy whose texts are sure to end.
  [[nodiscard]] wire::Status status() const;
  [[nodiscard]] std::optional<std::string> author() const;

 private:
  [[nodiscard]] wire::Status& shared() const {
    return *reinterpret_cast<wire::Status*>(memory_.data());
  }

  wire::MemoryLayout layout_;
  std::uint32_t cases_per_cycle_;
  SharedMemory memory_;
};

}  // namespace pb
