#pragma once

// One argument of a case, as referee.h lets a referee add it.

#include <puzzlebench/referee.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>

namespace pb {

// Calls `visit` with a zero of the C++ type that `type` stands for.
template <typename Visitor>
auto with_type(std::uint8_t type, Visitor visit) {
  // clang-format off
  switch (type) {
    case PB_INT8: return visit(std::int8_t{});
    case PB_INT16: return visit(std::int16_t{});
    case PB_UINT16: return visit(std::uint16_t{});
    case PB_INT32: return visit(std::int32_t{});
    case PB_UINT32: return visit(std::uint32_t{});
    case PB_INT64: return visit(std::int64_t{});
    case PB_UINT64: return visit(std::uint64_t{});
    case PB_FLOAT: return visit(float{});
    case PB_DOUBLE: return visit(double{});
    default: return visit(std::uint8_t{});
  }
  // clang-format on
}

// All of an argument but its name.
struct ArgumentShape {
  enum class Kind : std::uint8_t { integer, real, input, output, in_out, scratch, result };

  Kind kind = Kind::integer;
  std::uint8_t type = PB_INT64;
  std::uint64_t count = 1;
  std::uint64_t word = 0;  // a number's bits, or an array's offset in the case or the answer

  [[nodiscard]] std::size_t item_bytes() const {
    return with_type(type, [](auto zero) { return sizeof zero; });
  }
  [[nodiscard]] std::size_t bytes() const { return count * item_bytes(); }
  [[nodiscard]] bool is_real() const { return type == PB_FLOAT || type == PB_DOUBLE; }

  // Whether the entry's values there are judged.
  [[nodiscard]] bool is_answer() const {
    return kind == Kind::output || kind == Kind::in_out || kind == Kind::result;
  }

  // Whether this item of `answer` was never written. A narrow one could have that value by chance.
  [[nodiscard]] bool is_unwritten(const std::byte* answer, std::size_t index) const {
    const std::byte* const item = answer + word + index * item_bytes();
    return kind == Kind::output && item_bytes() >= 4 &&
           std::all_of(item, item + item_bytes(),
                       [](std::byte each) { return each == std::byte{PB_UNWRITTEN}; });
  }

  // How many items of this part of `answer` come before an end that was never written.
  [[nodiscard]] std::size_t written_in(const std::byte* answer) const {
    std::size_t left = bytes();
    while (kind == Kind::output && left > 0 && answer[word + left - 1] == std::byte{PB_UNWRITTEN})
      --left;
    return (left + item_bytes() - 1) / item_bytes();
  }
};

struct Argument : ArgumentShape {
  std::string name;
};

// Values cross the wire as their bytes, at any alignment.
template <typename T>
T load(const std::byte* from) {
  T value;
  std::memcpy(static_cast<void*>(&value), from, sizeof value);
  return value;
}

template <typename T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

}  // namespace pb
