// A vector of 32-bit numbers, as wide as the including file's compiler flags allow.
//
// An entry includes its method twice: in entry.cpp for any processor, and in avx2.cpp, which is
// compiled with -mavx2. Each copy lives in the namespace LANES_PATH, so that the linker cannot take
// one for the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __AVX2__
#define LANES_PATH avx2
#else
#define LANES_PATH portable
#endif

namespace lanes {
inline namespace LANES_PATH {

#ifdef __AVX2__
using Lanes [[gnu::vector_size(32)]] = std::uint32_t;
constexpr Lanes lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
#else
using Lanes [[gnu::vector_size(16)]] = std::uint32_t;
constexpr Lanes lane_numbers{0, 1, 2, 3};
#endif

constexpr std::uint32_t width = sizeof(Lanes) / sizeof(std::uint32_t);

inline Lanes load(const std::uint32_t* from) {
  Lanes values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

inline void store(std::uint32_t* to, Lanes values) { std::memcpy(to, &values, sizeof values); }

inline Lanes all(std::uint32_t value) { return Lanes{} + value; }

inline Lanes lesser(Lanes a, Lanes b) { return a < b ? a : b; }

inline Lanes greater(Lanes a, Lanes b) { return a > b ? a : b; }

// Combines the lanes pairwise, and leaves the result in every lane.
template <class Combine>
Lanes fold(Lanes v, Combine combine) {
#ifdef __AVX2__
  v = combine(v, __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3));
  v = combine(v, __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5));
  return combine(v, __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6));
#else
  v = combine(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
  return combine(v, __builtin_shufflevector(v, v, 1, 0, 3, 2));
#endif
}

inline Lanes least(Lanes v) {
  return fold(v, [](Lanes a, Lanes b) { return lesser(a, b); });
}

inline Lanes greatest(Lanes v) {
  return fold(v, [](Lanes a, Lanes b) { return greater(a, b); });
}

}  // namespace LANES_PATH
}  // namespace lanes
