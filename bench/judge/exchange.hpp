#pragma once

#include "challenges/challenge.hpp"
#include "judge/executor.hpp"
#include "support/files.hpp"

namespace pb {

// The judge's end of the memory that it shares with a runner. Whatever it reads there it copies
// first and bounds after, since the runner can change it at any moment.
class Exchange {
 public:
  explicit Exchange(const Workload::Traits& traits);
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  // For the runner to map. The judge needs it no longer after that.
  Descriptor take_descriptor() { return std::move(file_); }
  [[nodiscard]] std::byte* memory() const { return memory_; }
  [[nodiscard]] wire::Extent capacity() const { return capacity_; }

  wire::Command put(const Cases& cases, Range range, Scrutiny scrutiny);

  // Fills in all of the reply but the judge's own timings.
  [[nodiscard]] Reply take(const wire::Command& command) const;

  [[nodiscard]] std::uint32_t cases_done() const { return shared().cases_done; }
  [[nodiscard]] bool has_trouble() const { return shared().trouble != wire::Trouble::none; }

  // A copy whose texts are sure to end.
  [[nodiscard]] wire::Status status() const;
  [[nodiscard]] std::optional<std::string> author() const;

 private:
  [[nodiscard]] wire::Status& shared() const { return *reinterpret_cast<wire::Status*>(memory_); }

  wire::Extent capacity_;
  wire::Layout layout_;
  std::uint32_t mix_;
  Descriptor file_;
  std::byte* memory_ = nullptr;
};

}  // namespace pb
