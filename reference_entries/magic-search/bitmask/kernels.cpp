// The portable kernels, and the choice of kernels for this processor.
#include "kernels.hpp"

#include <algorithm>
#include <bit>

#include "small.hpp"

namespace bitmask {
namespace {

// The compiler's own vectors, of a size that most processors have. This also defines the
// operations.
struct Portable {
  using Lanes = uint32_t __attribute__((vector_size(16)));
  using Shorts = uint16_t __attribute__((vector_size(16)));
  static constexpr uint32_t width = 4;

  // Stores, side by side, the lanes in which the selector was not 0. It may write a whole vector.
  struct Packer {
    uint32_t places[width];
    uint32_t count;

    void store(uint32_t* to, Lanes lanes) const {
#pragma GCC unroll 4
      for (uint32_t lane = 0; lane < width; ++lane) to[places[lane]] = lanes[lane];
    }
  };

  static Packer packer(Lanes selector) {
    Packer packer{};
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < width; ++lane) {
      packer.places[lane] = packer.count;
      packer.count += selector[lane] != 0;
    }
    return packer;
  }

  static Lanes load(const uint32_t* from) { return Lanes{from[0], from[1], from[2], from[3]}; }

  // All ones in the first `count` lanes.
  static Lanes first_lanes(uint32_t count) { return Lanes(Lanes{0, 1, 2, 3} < count); }

  // A shift by 32 or more gives 0.
  static Lanes shift_left(Lanes bits, Lanes by) { return bits << (by & 31) & Lanes(by >> 5 == 0); }
  static Lanes shift_right(Lanes bits, Lanes by) { return bits >> (by & 31) & Lanes(by >> 5 == 0); }

  // Bit x of the result is bit x + `by`, modulo 64.
  static Lanes slide(Lanes bits, Lanes by) {
    const auto lane = [&](uint32_t i) {
      return static_cast<uint32_t>(std::rotr(uint64_t{bits[i]}, static_cast<int>(by[i])));
    };
    return Lanes{lane(0), lane(1), lane(2), lane(3)};
  }

  // The exponent of the bit as a float. A lane without a bit gets any value.
  static Lanes place_of(Lanes bit) {
    using Ints = int32_t __attribute__((vector_size(16)));
    using Floats = float __attribute__((vector_size(16)));
    return (Lanes(__builtin_convertvector(Ints(bit), Floats)) >> 23) - 127;
  }

  static Lanes reverse(Lanes bits) {
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
    bits = Lanes(Shorts(bits) << 8 | Shorts(bits) >> 8);
    return bits << 16 | bits >> 16;
  }

  // Adds the four products of a byte and its weight. Only the low six bits need be right, so a high
  // byte need not be masked out of the product of the low ones.
  static Lanes add_products(Lanes sum, Lanes bytes, uint32_t weights) {
    const auto left = Shorts(bytes);
    const auto right = Shorts(Lanes{} + weights);
    const auto halves = Lanes(left * right + (left >> 8) * (right >> 8));
    return sum + halves + (halves >> 16);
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
