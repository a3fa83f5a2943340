// referee.h for C++20: arrays are spans, and their types are deduced.

#ifndef PUZZLEBENCH_REFEREE_HPP
#define PUZZLEBENCH_REFEREE_HPP

#include <algorithm>
#include <bit>
#include <ranges>
#include <span>
#include <type_traits>

#include "referee.h"

namespace puzzlebench {

template <typename T>
constexpr PbType type_of() {
  static_assert(std::is_trivially_copyable_v<T>, "an array holds numbers or plain structs");
  if constexpr (!std::is_arithmetic_v<T> || sizeof(T) > 8) {
    return PB_UINT8;
  } else if constexpr (std::is_same_v<T, char>) {
    return PB_CHAR;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? PB_FLOAT : PB_DOUBLE;
  } else {
    return static_cast<PbType>(2 * std::countr_zero(sizeof(T)) + std::is_unsigned_v<T>);
  }
}

// An array of structs is one of bytes to the bench.
template <typename T>
constexpr size_t items_in = type_of<T>() == PB_UINT8 ? sizeof(T) : 1;

template <typename T>
std::span<T> add_input(PbCase* c, const char* name, size_t count) {
  return {static_cast<T*>(PbAddInput(c, name, type_of<T>(), count * items_in<T>)), count};
}

// A copy of a vector, a string or the like.
template <std::ranges::sized_range Range>
void add_input(PbCase* c, const char* name, const Range& values) {
  using T = std::ranges::range_value_t<Range>;
  const std::span<T> room = add_input<T>(c, name, std::ranges::size(values));
  if constexpr (std::ranges::contiguous_range<Range>) {
    std::copy_n(std::ranges::data(values), room.size(), room.data());
  } else {
    std::ranges::copy(values, room.begin());
  }
}

template <typename T>
void add_output(PbCase* c, const char* name, size_t count) {
  PbAddOutput(c, name, type_of<T>(), count * items_in<T>);
}

template <typename T>
std::span<T> add_in_out(PbCase* c, const char* name, size_t count) {
  return {static_cast<T*>(PbAddInOut(c, name, type_of<T>(), count * items_in<T>)), count};
}

template <typename T>
std::span<const T> input(const PbCase* c, const char* name) {
  return {static_cast<const T*>(PbGetInput(c, name)), PbGetCount(c, name) / items_in<T>};
}

template <typename T>
std::span<const T> output(const PbCase* c, const PbAnswer* answer, const char* name) {
  return {static_cast<const T*>(PbGetOutput(answer, name)), PbGetCount(c, name) / items_in<T>};
}

// Keeps any value with the case, for `attached` to give back.
template <typename T>
void attach(PbCase* c, T value) {
  PbAttach(c, new T(std::move(value)), [](void* data) { delete static_cast<T*>(data); });
}

template <typename T>
const T& attached(const PbCase* c) {
  return *static_cast<const T*>(PbGetAttached(c));
}

// Uniform from `low` to `high`. For whole numbers, both are included.
template <typename T>
T between(PbRandom* random, T low, std::type_identity_t<T> high) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(low + (high - low) * PbUniform(random));
  } else {
    return static_cast<T>(PbBetween(random, static_cast<int64_t>(low), static_cast<int64_t>(high)));
  }
}

// Unlike std::shuffle, it gives the same order with every standard library.
template <std::ranges::random_access_range Range>
void shuffle(PbRandom* random, Range&& items) {
  const auto first = std::ranges::begin(items);
  for (auto left = static_cast<uint32_t>(std::ranges::size(items)); left > 1; --left)
    std::ranges::iter_swap(first + (left - 1), first + PbBelow(random, left));
}

}  // namespace puzzlebench

#endif
