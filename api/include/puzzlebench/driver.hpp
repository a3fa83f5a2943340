// A driver in one line, for a function whose parameters are the case's arguments in their order:
//
//   PB_DRIVE(Sum)
//
// A pointer, a reference or a struct is one of the case's arrays. A struct that is returned goes
// into one more output.

#ifndef PUZZLEBENCH_DRIVER_HPP
#define PUZZLEBENCH_DRIVER_HPP

#include <new>
#include <type_traits>
#include <utility>

#include "driver.h"

namespace puzzlebench {

template <typename T>
T argument(const PbCall* call, int number) {
  if constexpr (std::is_reference_v<T>) {
    return *argument<std::remove_reference_t<T>*>(call, number);
  } else if constexpr (std::is_class_v<T>) {
    return argument<const T&>(call, number);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(PbReal(call, number));
  } else if constexpr (!std::is_pointer_v<T>) {
    return static_cast<T>(PbInteger(call, number));
  } else if constexpr (!std::is_void_v<std::remove_pointer_t<T>> &&
                       !std::is_trivially_copyable_v<std::remove_pointer_t<T>>) {
    static_assert(!std::is_pointer_v<T>, "a case holds no such type: build it in a PB_DRIVER");
  } else {
    return static_cast<T>(PbOutput(call, number));
  }
}

// Returns the driver's result, which is 0 for a void function.
template <typename Result, typename... Parameters>
int64_t drive(Result (*function)(Parameters...), const PbCall* call) {
  const auto invoke = [&]<int... Numbers>(std::integer_sequence<int, Numbers...>) {
    return function(argument<Parameters>(call, Numbers)...);
  };
  constexpr std::make_integer_sequence<int, sizeof...(Parameters)> numbers;
  if constexpr (std::is_void_v<Result>) {
    invoke(numbers);
    return 0;
  } else if constexpr (std::is_class_v<Result>) {
    new (argument<Result*>(call, sizeof...(Parameters))) Result(invoke(numbers));
    return 0;
  } else if constexpr (std::is_floating_point_v<Result>) {
    return PbFromReal(invoke(numbers));
  } else {
    return static_cast<int64_t>(invoke(numbers));
  }
}

}  // namespace puzzlebench

#define PB_DRIVE(function) \
  PB_DRIVER(function, call) { return puzzlebench::drive(entry, call); }

#endif
