// The kernels for AVX2, which packs lanes by a table of permutations.
#include <immintrin.h>

#include "kernels.hpp"
#include "small.hpp"

namespace bitmask {
namespace {

// For each mask, the places of its bits, one in each byte.
struct Places {
  uint64_t of[256]{};

  constexpr Places() {
    for (uint32_t mask = 1; mask < 256; ++mask) {
      of[mask] = of[mask & (mask - 1)] << 8 | static_cast<uint64_t>(__builtin_ctz(mask));
    }
  }
};

constexpr Places places;

struct Avx2 {
  using Lanes = uint32_t __attribute__((vector_size(32)));
  using Shorts = uint16_t __attribute__((vector_size(32)));
  static constexpr uint32_t width = 8;

  struct Packer {
    __m256i order;
    uint32_t count;

    void store(uint32_t* to, Lanes lanes) const {
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(to),
                          _mm256_permutevar8x32_epi32(__m256i(lanes), order));
    }
  };

  static Packer packer(Lanes selector) {
    const uint32_t mask = _mm256_movemask_ps(__m256(selector == 0)) ^ 0xff;
    return {_mm256_cvtepu8_epi32(_mm_loadu_si64(&places.of[mask])),
            static_cast<uint32_t>(__builtin_popcount(mask))};
  }

  static Lanes load(const uint32_t* from) {
    return Lanes(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
  }

  static Lanes first_lanes(uint32_t count) { return Lanes(Lanes{0, 1, 2, 3, 4, 5, 6, 7} < count); }

  static Lanes shift_left(Lanes bits, Lanes by) {
    return Lanes(_mm256_sllv_epi32(__m256i(bits), __m256i(by)));
  }

  static Lanes shift_right(Lanes bits, Lanes by) {
    return Lanes(_mm256_srlv_epi32(__m256i(bits), __m256i(by)));
  }

  static Lanes slide(Lanes bits, Lanes by) {
    return shift_right(bits, by) | shift_left(bits, 64 - by);
  }

  // The exponent of the bit as a float.
  static Lanes place_of(Lanes bit) { return (Lanes(_mm256_cvtepi32_ps(__m256i(bit))) >> 23) - 127; }

  static Lanes reverse(Lanes bits) {
    constexpr Lanes nibbles{0x0c040800, 0x0e060a02, 0x0d050901, 0x0f070b03,
                            0x0c040800, 0x0e060a02, 0x0d050901, 0x0f070b03};
    constexpr Lanes bytes{0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f,
                          0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f};
    const Lanes low = shuffle(nibbles << 4, bits & 0x0f0f0f0f);
    const Lanes high = shuffle(nibbles, bits >> 4 & 0x0f0f0f0f);
    return shuffle(low | high, bytes);
  }

  static Lanes shuffle(Lanes bytes, Lanes order) {
    return Lanes(_mm256_shuffle_epi8(__m256i(bytes), __m256i(order)));
  }

  static Lanes add_products(Lanes sum, Lanes bytes, uint32_t weights) {
    const auto halves = Lanes(_mm256_maddubs_epi16(__m256i(bytes), __m256i(Lanes{} + weights)));
    return sum + halves + (halves >> 16);
  }

  static uint32_t nonzero(const Cells& cells) {
    const __m256i* const half = reinterpret_cast<const __m256i*>(&cells);
    const __m256i bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(half[0], half[1]), 0xd8);
    return ~_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, __m256i{}));
  }

  static uint32_t largest(const Cells& cells) {
    const __m128i* const part = reinterpret_cast<const __m128i*>(&cells);
    const __m128i most =
        _mm_max_epu16(_mm_max_epu16(part[0], part[1]), _mm_max_epu16(part[2], part[3]));
    return ~_mm_cvtsi128_si32(_mm_minpos_epu16(~most)) & 0xffff;
  }

  static uint32_t least_lane(Shorts shorts, uint32_t noise) {
    const auto lanes = __m256i(shorts);
    const __m128i bias = _mm_set1_epi16(INT16_MIN);
    const __m128i half =
        _mm_min_epi16(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    const __m256i least = _mm256_broadcastw_epi16(_mm_minpos_epu16(half ^ bias) ^ bias);
    const uint32_t ties = _mm256_movemask_epi8(_mm256_cmpeq_epi16(lanes, least));
    return (__builtin_ctzll((uint64_t{ties} << 32 | ties) >> noise % 32) + noise) % 32 / 2;
  }
};

}  // namespace

const Kernels avx2_kernels{search_small<Avx2>, Climber<Avx2>::climb};

}  // namespace bitmask
