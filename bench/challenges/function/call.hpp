#pragma once

// One case of a challenge whose entry is a single function: its arguments, and its referee.

#include <cstring>
#include <type_traits>

#include "challenges/cases.hpp"
#include "wire/function_calls.hpp"

namespace pb {

// Lays out a call's arguments for wire::Unpacker. Without a place to write, it only measures.
class Packer {
 public:
  explicit Packer(std::byte* record = nullptr) : record_(record) {}

  template <typename T>
  void scalars(const T& values) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would leak and vary");
    put(&values, sizeof values);
  }

  template <typename T>
  void array(const std::vector<T>& values) {
    at_ = wire::whole_lines(at_);
    put(values.data(), values.size() * sizeof(T));
  }

  [[nodiscard]] std::size_t size() const { return wire::whole_lines(at_); }

 private:
  void put(const void* from, std::size_t bytes) {
    if (record_ != nullptr && bytes > 0) std::memcpy(record_ + at_, from, bytes);
    at_ += bytes;
  }

  std::byte* record_;
  std::size_t at_ = sizeof(wire::CallHeader);
};

// The bytes must be aligned for T, as an output buffer is.
template <typename T>
std::span<const T> view_as(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// Every byte of an output buffer starts as this.
constexpr std::byte poison{0xa5};

// "7", or "nothing" for a word that the entry did not write.
std::string written_word(std::uint32_t word);

// What an entry gave back. Trust none of it, but `output` has the size that was asked for.
struct Returned {
  std::int64_t value = 0;
  std::span<const std::byte> output;
};

inline Fault wrong_answer(std::string detail, std::string happened, std::string expected) {
  return {Verdict::wrong_answer, std::move(detail), std::move(happened), std::move(expected)};
}

// For a function that has nothing to return but success.
inline Fault not_one(std::int64_t value) {
  return wrong_answer("did not return 1", "It returned " + std::to_string(value) + ".", "1");
}

class Call;
using CallPtr = std::shared_ptr<const Call>;

class Call {
 public:
  struct Illegality {
    std::string rule;      // which one is broken: "an item twice in one option"
    std::string reason;    // and where, in this case
    bool fits_abi = true;  // if not, the case is never put to an entry
  };

  virtual ~Call() = default;

  [[nodiscard]] const std::optional<Illegality>& illegal() const { return illegal_; }

  virtual void pack(Packer& packer) const = 0;

  // Nothing if the challenge's function has no output buffer.
  [[nodiscard]] virtual std::optional<std::size_t> output_bytes() const = 0;

  // Does any long work of the referee's now, so that it does not fall between an entry's warm-up
  // and its slice. Returns false if the referee can check only part of an answer.
  virtual bool prepare() const { return true; }

  // For a legal case, and a value that is not negative.
  [[nodiscard]] virtual std::optional<Fault> referee(const Returned& returned) const = 0;

  // For an answer that the referee has passed.
  [[nodiscard]] virtual Solution solution(const Returned& returned) const = 0;

  [[nodiscard]] virtual CaseText text() const = 0;

  // It has no frames if the case is too large to draw.
  [[nodiscard]] virtual Picture picture() const = 0;

  // As Cases::simpler.
  [[nodiscard]] virtual std::vector<CallPtr> simpler() const = 0;

 protected:
  std::optional<Illegality> illegal_;
};

}  // namespace pb
