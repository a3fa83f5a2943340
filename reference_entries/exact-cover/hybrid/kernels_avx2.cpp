// The kernels for AVX2 and BMI2.
#include <immintrin.h>

#include "loops.hpp"

namespace hybrid {
namespace {

struct Avx2 {
  using Lanes = uint32_t __attribute__((vector_size(32), may_alias));
  using Words = uint64_t __attribute__((vector_size(32)));
  static constexpr Lanes indices{0, 1, 2, 3, 4, 5, 6, 7};
  static constexpr uint32_t words_per_total = 15;

  // A byte shuffle looks up the count of every nibble at once.
  static Lanes partial_count(Lanes bits) {
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return Lanes(_mm256_shuffle_epi8(counts, __m256i(bits & 0x0f0f0f0f))) +
           Lanes(_mm256_shuffle_epi8(counts, __m256i(bits >> 4 & 0x0f0f0f0f)));
  }

  static Lanes total(Lanes bytes) {
    const __m256i pairs = _mm256_maddubs_epi16(__m256i(bytes), _mm256_set1_epi8(1));
    return Lanes(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }

  static uint32_t nonzero_lanes(Lanes bits) {
    return 8 - __builtin_popcount(_mm256_movemask_ps(__m256(bits == 0)));
  }

  static Lanes least_of_pairs(Lanes low, Lanes high) {
    const auto even = __m256i(_mm256_shuffle_ps(__m256(low), __m256(high), 0x88));
    const auto odd = __m256i(_mm256_shuffle_ps(__m256(low), __m256(high), 0xdd));
    return Lanes(_mm256_permute4x64_epi64(_mm256_min_epu32(even, odd), 0xd8));
  }

  static uint64_t extract(uint64_t bits, uint64_t mask) { return _pext_u64(bits, mask); }
};

}  // namespace

const KernelSet avx2_kernels = kernel_set<Avx2>;

}  // namespace hybrid
