#pragma once

// The runner's half of every challenge whose case is one call of one function.
//
//   a case      CallHeader, the scalar arguments, then each array on a cache line of its own
//   its answer  CallResult, and if the function has an output buffer: a fence, the buffer, a fence
//
// The judge paints the fences and poisons the buffer, and afterwards looks at all three.

#include <algorithm>
#include <memory>
#include <utility>

#include "wire/calls.hpp"
#include "wire/ticks.hpp"

namespace pb::wire {

constexpr std::size_t line_bytes = 64;

constexpr std::size_t whole_lines(std::size_t bytes) {
  return (bytes + line_bytes - 1) / line_bytes * line_bytes;
}

struct CallHeader {
  std::uint64_t case_bytes;
  std::uint64_t answer_bytes;
  std::uint64_t output_bytes;
  std::uint32_t watched;  // the buffer should end at a guard page
  std::uint32_t clocked;  // CallResult::ticks is wanted
};

struct CallResult {
  std::int64_t value;
  std::uint64_t ticks;
};

// Where the output buffer starts in an answer.
constexpr std::size_t output_at = line_bytes;

// Takes a call's arguments in the order in which the judge packed them.
class Unpacker {
 public:
  explicit Unpacker(const std::byte* record) : record_(record) {}

  template <typename T>
  T scalars() {
    return load<T>(record_ + std::exchange(at_, at_ + sizeof(T)));
  }

  template <typename T>
  const T* array(std::size_t count) {
    const std::size_t start = whole_lines(at_);
    at_ = start + count * sizeof(T);
    return reinterpret_cast<const T*>(record_ + start);
  }

 private:
  const std::byte* record_;
  std::size_t at_ = sizeof(CallHeader);
};

// `Invoke` is std::int64_t(Unpacker, std::span<std::byte> output).
template <typename Invoke>
class FunctionCalls final : public Calls {
 public:
  FunctionCalls(Host& host, const char* output_name, Invoke invoke)
      : host_(host), output_name_(output_name), invoke_(std::move(invoke)) {}

  bool run(Cursor& cursor, std::uint32_t count) override {
    std::uint64_t last_reading = ticks();
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto header = load<CallHeader>(cursor.cases);
      const Unpacker arguments(cursor.cases);
      const std::span output(cursor.answers + output_at, header.output_bytes);
      const bool guard = header.watched != 0 && header.answer_bytes > output_at &&
                         output_at + output.size() <= guarded_bytes;
      CallResult result{guard ? invoke_guarded(arguments, output) : invoke_(arguments, output), 0};
      if (header.clocked != 0) {
        const std::uint64_t now = ticks();
        result.ticks = now - std::exchange(last_reading, now);
      }
      std::memcpy(cursor.answers, &result, sizeof result);
      cursor.cases += header.case_bytes;
      cursor.answers += header.answer_bytes;
      cursor.finish_case();
    }
    return true;
  }

 private:
  // This counts against the entry's memory limit, so a larger buffer has only its fences.
  static constexpr std::size_t guarded_bytes = 1 << 20;

  // A guard page stops a read past the end too, and stops it where it happens.
  std::int64_t invoke_guarded(Unpacker arguments, std::span<std::byte> output) {
    if (guarded_.empty()) guarded_ = host_.guarded(guarded_bytes, 1, output_name_);
    const std::span fenced(output.data() - output_at, output_at + output.size());
    const std::span copy = guarded_.last(fenced.size());
    std::ranges::copy(fenced, copy.begin());
    const std::int64_t result = invoke_(arguments, copy.last(output.size()));
    std::ranges::copy(copy, fenced.begin());
    return result;
  }

  Host& host_;
  const char* output_name_;
  Invoke invoke_;
  std::span<std::byte> guarded_;
};

// `output_name` is what a message calls the output buffer.
template <typename Invoke>
std::unique_ptr<Calls> function_calls(Host& host, const char* output_name, Invoke invoke) {
  return std::make_unique<FunctionCalls<Invoke>>(host, output_name, std::move(invoke));
}

template <typename T>
T* buffer_of(std::span<std::byte> output) {
  return reinterpret_cast<T*>(output.data());
}

}  // namespace pb::wire
