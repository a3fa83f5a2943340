#pragma once

// The half of a challenge that lives in the runner. It unpacks cases, calls the entry and packs
// what came back. It knows no right answers.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace pb::wire {

// What the runner offers to a challenge.
class Host {
 public:
  virtual ~Host() = default;

  template <typename Function>
  Function* required(const char* name) {
    return reinterpret_cast<Function*>(find(name, true));
  }

  template <typename Function>
  Function* optional(const char* name) {
    return reinterpret_cast<Function*>(find(name, false));
  }

  // Zeroed memory that lasts as long as the process, with a guard page as close behind it as the
  // alignment allows. A write past its end is a crash that gives `name`.
  virtual std::span<std::byte> guarded(std::size_t bytes, std::size_t alignment,
                                       const char* name) = 0;

 private:
  virtual void* find(const char* name, bool required) = 0;
};

// Where a run has got to. `Calls::run` advances all three.
struct Cursor {
  const std::byte* cases;
  std::byte* answers;
  volatile std::uint32_t& cases_done;

  void finish_case() { cases_done = cases_done + 1; }
};

class Calls {
 public:
  virtual ~Calls() = default;

  // Runs the next `count` cases. Returns false if it had to abandon one, which leaves the entry in
  // no state to be called again.
  virtual bool run(Cursor& cursor, std::uint32_t count) = 0;
};

// Plain structs cross the wire as their bytes, at any alignment.
template <typename T>
T load(const std::byte* from) {
  T value;
  std::memcpy(static_cast<void*>(&value), from, sizeof value);
  return value;
}

template <typename T>
void append(std::byte*& to, const T& value) {
  std::memcpy(to, &value, sizeof value);
  to += sizeof value;
}

}  // namespace pb::wire
