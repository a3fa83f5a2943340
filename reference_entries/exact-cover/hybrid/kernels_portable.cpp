// The kernels for any processor.
#include "loops.hpp"

namespace hybrid {
namespace {

struct Portable {
  using Lanes = uint32_t __attribute__((vector_size(16), may_alias));
  using Words = uint64_t __attribute__((vector_size(16)));
  static constexpr Lanes indices{0, 1, 2, 3};

  // A partial count is by byte, so those of 15 words add up without a carry.
  static constexpr uint32_t words_per_total = 15;

  static Lanes partial_count(Lanes bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bits + (bits >> 4)) & 0x0f0f0f0f;
  }

  static Lanes total(Lanes bytes) {
    const Lanes pairs = (bytes & 0x00ff00ff) + (bytes >> 8 & 0x00ff00ff);
    return (pairs & 0xffff) + (pairs >> 16);
  }

  static uint32_t nonzero_lanes(Lanes bits) {
    const auto zero = bits == 0;
    return static_cast<uint32_t>(4 + zero[0] + zero[1] + zero[2] + zero[3]);
  }

  // The lesser of each two neighbouring lanes: those of `low`, then those of `high`.
  static Lanes least_of_pairs(Lanes low, Lanes high) {
    const Lanes even{low[0], low[2], high[0], high[2]};
    const Lanes odd{low[1], low[3], high[1], high[3]};
    return even < odd ? even : odd;
  }

  // The bits that the mask selects, closed up.
  static uint64_t extract(uint64_t bits, uint64_t mask) {
    uint64_t packed = 0;
    for (bits &= mask; bits != 0; bits &= bits - 1) {
      packed |= uint64_t{1} << __builtin_popcountll(mask & ~bits & (bits - 1));
    }
    return packed;
  }
};

}  // namespace

const KernelSet portable_kernels = kernel_set<Portable>;

}  // namespace hybrid
