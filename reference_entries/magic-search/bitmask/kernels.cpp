// The portable kernels, and the choice of kernels for this processor.
#include "kernels.hpp"

#include <algorithm>
#include <bit>

#include "small.hpp"

namespace bitmask {
namespace {

// One lane, which still spares the search its branches. This also defines the operations.
struct Portable {
  using Lanes = uint32_t;
  using Shorts = uint16_t __attribute__((vector_size(16)));
  static constexpr uint32_t width = 1;

  // Stores, side by side, the lanes in which the selector was not 0. It may write a whole vector.
  struct Packer {
    uint32_t count;
    static void store(uint32_t* to, Lanes lanes) { *to = lanes; }
  };

  static Packer packer(Lanes selector) { return {selector != 0}; }
  static Lanes load(const uint32_t* from) { return *from; }

  // All ones in the first `count` lanes, which is at least one.
  static Lanes first_lanes(uint32_t /*count*/) { return UINT32_MAX; }

  // A shift by 32 to 64 gives 0.
  static Lanes shift_left(Lanes bits, Lanes by) { return by < 32 ? bits << by : 0; }
  static Lanes shift_right(Lanes bits, Lanes by) { return by < 32 ? bits >> by : 0; }

  static Lanes place_of(Lanes bit) { return std::countr_zero(bit); }

  static Lanes reverse(Lanes bits) {
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    return __builtin_bswap32((bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f));
  }

  // Adds the four products of a byte and its weight. Only the low six bits need be right.
  // Multiplying two spaced bytes by two reversed weights leaves their sum in the top half.
  static Lanes add_products(Lanes sum, Lanes bytes, uint32_t weights) {
    constexpr uint32_t even = 0x00ff00ff;
    weights = std::rotl(weights, 16);
    const uint32_t evens = (bytes & even) * (weights & even);
    const uint32_t odds = (bytes >> 8 & even) * (weights >> 8 & even);
    return sum + ((evens + odds) >> 16);
  }

  // One bit for each lane.
  static uint32_t nonzero(const Cells& cells) {
    uint32_t mask = 0;
    for (uint32_t cell = 0; cell < most_cells; ++cell) mask |= uint32_t{cells[cell] != 0} << cell;
    return mask;
  }

  static uint32_t largest(const Cells& cells) {
    uint32_t most = 0;
    for (uint32_t cell = 0; cell < most_cells; ++cell) most = std::max<uint32_t>(most, cells[cell]);
    return most;
  }

  // The lane that is least as a signed number. Ties go by the low bits of `noise`.
  static uint32_t least_lane(Shorts lanes, uint32_t noise) {
    int32_t least = INT32_MAX;
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < 8; ++lane) {
      least = std::min<int32_t>(least, static_cast<int16_t>(lanes[lane]) * 8 + (lane ^ noise) % 8);
    }
    return (least ^ noise) % 8;
  }
};

Kernels choose_kernels() {
  Kernels kernels{search_small<Portable>, Climber<Portable>::climb};
#ifdef BITMASK_AVX2
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return kernels;
  kernels = avx2_kernels;
#endif
#ifdef BITMASK_AVX512
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
      __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("gfni")) {
    kernels = avx512_kernels;
  }
#endif
  return kernels;
}

}  // namespace

const Kernels& best_kernels() {
  static const Kernels kernels = choose_kernels();
  return kernels;
}

}  // namespace bitmask
