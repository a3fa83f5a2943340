// The kernels for AVX-512, which counts the bits of a lane in one instruction.
#include <immintrin.h>

#include "loops.hpp"

namespace hybrid {
namespace {

struct Avx512 {
  using Lanes = uint32_t __attribute__((vector_size(64), may_alias));
  using Words = uint64_t __attribute__((vector_size(32)));
  static constexpr Lanes indices{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  static constexpr uint32_t words_per_total = UINT32_MAX;

  static Lanes partial_count(Lanes bits) { return Lanes(_mm512_popcnt_epi32(__m512i(bits))); }

  static Lanes total(Lanes counts) { return counts; }

  static uint32_t nonzero_lanes(Lanes bits) {
    return __builtin_popcount(_mm512_test_epi32_mask(__m512i(bits), __m512i(bits)));
  }

  static Lanes least_of_pairs(Lanes low, Lanes high) {
    const auto pick = [=](Lanes from) {
      return Lanes(_mm512_permutex2var_epi32(__m512i(low), __m512i(from), __m512i(high)));
    };
    const Lanes even = pick(2 * indices);
    const Lanes odd = pick(2 * indices + 1);
    return even < odd ? even : odd;
  }

  static uint64_t extract(uint64_t bits, uint64_t mask) { return _pext_u64(bits, mask); }
};

}  // namespace

const KernelSet avx512_kernels = kernel_set<Avx512>;

}  // namespace hybrid
