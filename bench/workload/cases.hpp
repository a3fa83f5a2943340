#pragma once

// Cases together with the referee that knows their answers.

#include <memory>
#include <span>

#include "support/shared_memory.hpp"
#include "wire/protocol.hpp"
#include "workload/argument.hpp"
#include "workload/case_data.hpp"

namespace pb {

// An answer starts with the result and the ticks. A program's has zeros there, and then its output.
constexpr std::size_t answer_header_bytes = 16;

// What a runner sent back. Trust none of it.
struct Answers {
  std::span<const std::byte> bytes;
  double ns_per_tick = 1;
};

// Any of these throws PackageError if the referee crashes, hangs or talks nonsense.
class Cases {
 public:
  virtual ~Cases() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;

  // The most room that `write` and the runner's answers can take.
  [[nodiscard]] virtual wire::Extent extent(Range range, CheckMode mode) const = 0;

  // Lays out the cases for the driver, and prepares the room for their answers.
  virtual wire::Handling write(Range range, CheckMode mode, SharedMemory& memory,
                               const wire::MemoryLayout& layout) const = 0;

  // Says that these will be written one at a time and watched, so that it can fetch them together.
  virtual void expect_watching(Range /*range*/) const {}

  // For a whole program, in place of `write`: a new descriptor of the file that it reads.
  [[nodiscard]] virtual Descriptor input_file(std::size_t /*index*/) const { return {}; }

  // Must come before a program is run on the case. It runs the reference, if that has not been.
  virtual void prepare_check(std::size_t /*index*/) const {}

  // A copy that the runner cannot change. It lasts until the workload's next one is made.
  [[nodiscard]] virtual std::span<const std::byte> copy_answers(
      std::span<const std::byte> bytes) const {
    return bytes;
  }

  [[nodiscard]] virtual CheckResult check(Range range, CheckMode mode,
                                          const Answers& answers) const = 0;

  // The first fault in the cases from `first` on, each of which was watched and has its answer
  // here.
  [[nodiscard]] virtual std::optional<Fault> check_each(std::size_t first,
                                                        std::span<const Answers> each) const {
    for (const Answers& answers : each) {
      if (auto fault = check({first++, 1}, CheckMode::watched, answers).fault) return fault;
    }
    return std::nullopt;
  }

  [[nodiscard]] virtual CaseText text(std::size_t index) const = 0;

  // It has no frames if the case cannot be drawn.
  [[nodiscard]] virtual Picture picture(std::size_t index) const = 0;

  // `answers` are for this one legal case, watched, and have passed `check`.
  [[nodiscard]] virtual Solution solution(std::size_t index, const Answers& answers) const = 0;

  // Simpler cases that might fail as this one did, simplest first. Asking again for one of those
  // must at last give none.
  [[nodiscard]] virtual std::unique_ptr<Cases> simpler(std::size_t index) const = 0;

  // For before an entry is blamed. Throws PackageError if the package's reference fails it too.
  virtual void try_reference(std::size_t /*index*/) const {}

  // The result and the arrays that make up its answer, each with its offset there.
  [[nodiscard]] virtual std::vector<Argument> answer_parts(std::size_t /*index*/) const {
    return {};
  }

  // Equal for cases that have equal arguments.
  [[nodiscard]] virtual std::vector<std::uint64_t> digests() const { return {}; }
};

}  // namespace pb
