#pragma once

// One case of a built-in challenge: its arguments, and what its referee knows of it.

#include <puzzlebench/referee.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "workload/case_data.hpp"

namespace pb {

// The bytes must be aligned for T, as an output buffer is.
template <typename T>
std::span<const T> view_as(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// What an entry gave back. Trust none of it, but `output` has the size that was asked for.
struct Returned {
  std::int64_t value = 0;
  std::span<const std::byte> output;
  const PbAnswer* whole = nullptr;
};

class RefereeCase;
using CasePtr = std::shared_ptr<const RefereeCase>;

class RefereeCase {
 public:
  struct Illegality {
    std::string rule;      // which one is broken: "an item twice in one option"
    std::string reason;    // and where, in this case
    bool fits_abi = true;  // if not, the case is never put to an entry
  };

  virtual ~RefereeCase() = default;

  [[nodiscard]] const std::optional<Illegality>& illegal() const { return illegal_; }

  // Adds every argument but the output buffer, which comes last.
  virtual void add_arguments(PbCase* c) const = 0;

  // Nothing if the challenge has no output buffer.
  [[nodiscard]] virtual std::optional<std::size_t> output_bytes() const = 0;

  // Does any long work of the referee's now, so that it does not fall between an entry's warm-up
  // and its slice. Returns false if the referee can check only part of an answer.
  virtual bool prepare() const { return true; }

  // Any figures go to `report`.
  [[nodiscard]] virtual std::optional<Fault> check(const Returned& returned,
                                                   PbReport* report) const = 0;

  // For a watched answer that has passed.
  [[nodiscard]] virtual Solution solution(const Returned& returned) const = 0;

  [[nodiscard]] virtual CaseText text() const = 0;

  // It has no frames if the case is too large to draw.
  [[nodiscard]] virtual Picture picture() const = 0;

  // As RefereeShrink.
  [[nodiscard]] virtual std::vector<CasePtr> simpler() const = 0;

  PbGroup group = PB_EDGE_GROUP;  // if it is among a gate's checks

 protected:
  std::optional<Illegality> illegal_;
};

}  // namespace pb
