// The kernels for AVX-512, which packs lanes and multiplies bytes in one instruction each.
#include <immintrin.h>

#include "kernels.hpp"
#include "small.hpp"

namespace bitmask {
namespace {

// Some intrinsics are in their masked form, since GCC 12 warns of the others' undefined operand.
struct Avx512 {
  using Lanes = uint32_t __attribute__((vector_size(64)));
  using Shorts = uint16_t __attribute__((vector_size(64)));
  static constexpr uint32_t width = 16;
  static constexpr __mmask16 all = 0xffff;

  struct Packer {
    __mmask16 mask;
    uint32_t count;

    // Packing straight into memory is microcode on Zen 4.
    void store(uint32_t* to, Lanes lanes) const {
      _mm512_storeu_si512(to, _mm512_mask_compress_epi32(__m512i(lanes), mask, __m512i(lanes)));
    }
  };

  static Packer packer(Lanes selector) {
    const __mmask16 mask = _mm512_test_epi32_mask(__m512i(selector), __m512i(selector));
    return {mask, static_cast<uint32_t>(__builtin_popcount(mask))};
  }

  static Lanes load(const uint32_t* from) { return Lanes(_mm512_loadu_si512(from)); }

  static Lanes first_lanes(uint32_t count) {
    return Lanes(Lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} < count);
  }

  static Lanes shift_left(Lanes bits, Lanes by) {
    return Lanes(_mm512_maskz_sllv_epi32(all, __m512i(bits), __m512i(by)));
  }

  static Lanes shift_right(Lanes bits, Lanes by) {
    return Lanes(_mm512_maskz_srlv_epi32(all, __m512i(bits), __m512i(by)));
  }

  static Lanes slide(Lanes bits, Lanes by) {
    return shift_right(bits, by) | shift_left(bits, 64 - by);
  }

  static Lanes place_of(Lanes bit) { return Lanes(_mm512_lzcnt_epi32(__m512i(bit))) ^ 31; }

  // A bit matrix reverses each byte, and a shuffle their order.
  static Lanes reverse(Lanes bits) {
    const __m512i matrix = _mm512_set1_epi64(static_cast<int64_t>(0x8040201008040201));
    const __m512i order = _mm512_set4_epi32(0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203);
    return Lanes(
        _mm512_shuffle_epi8(_mm512_gf2p8affine_epi64_epi8(__m512i(bits), matrix, 0), order));
  }

  static Lanes add_products(Lanes sum, Lanes bytes, uint32_t weights) {
    return Lanes(_mm512_dpbusd_epi32(__m512i(sum), __m512i(bytes), __m512i(Lanes{} + weights)));
  }

  static uint32_t nonzero(const Cells& cells) {
    return _mm512_test_epi16_mask(__m512i(cells), __m512i(cells));
  }

  static uint32_t largest(const Cells& cells) {
    const __m128i* const part = reinterpret_cast<const __m128i*>(&cells);
    const __m128i most =
        _mm_max_epu16(_mm_max_epu16(part[0], part[1]), _mm_max_epu16(part[2], part[3]));
    return ~_mm_cvtsi128_si32(_mm_minpos_epu16(~most)) & 0xffff;
  }

  static uint32_t least_lane(Shorts shorts, uint32_t noise) {
    const auto lanes = __m512i(shorts);
    const __m128i bias = _mm_set1_epi16(INT16_MIN);
    const __m256i half = _mm256_min_epi16(_mm512_maskz_extracti64x4_epi64(0xf, lanes, 0),
                                          _mm512_maskz_extracti64x4_epi64(0xf, lanes, 1));
    const __m128i quarter =
        _mm_min_epi16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    const __m512i least =
        _mm512_maskz_broadcastw_epi16(UINT32_MAX, _mm_minpos_epu16(quarter ^ bias) ^ bias);
    const uint32_t ties = _mm512_cmpeq_epi16_mask(lanes, least);
    return (__builtin_ctzll((uint64_t{ties} << 32 | ties) >> noise % 32) + noise) % 32;
  }
};

}  // namespace

const Kernels avx512_kernels{search_small<Avx512>, Climber<Avx512>::climb};

}  // namespace bitmask
