// The value type of the kernel, in one 256-bit register. boxes_portable.hpp defines its operations.
#pragma once

#include <immintrin.h>

#include <cstdint>

namespace classic {
// Each kernel gets a type of its own, so the linker cannot share code between instruction sets.
namespace {

class Boxes {
 public:
  Boxes() = default;
  static Boxes all(int value) { return Boxes(_mm256_set1_epi16(static_cast<int16_t>(value))); }
  static Boxes load(const uint16_t* lanes) {
    return Boxes(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(lanes)));
  }
  void store(uint16_t* lanes) const {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(lanes), raw());
  }

  friend Boxes operator&(Boxes a, Boxes b) { return Boxes(a.lanes_ & b.lanes_); }
  friend Boxes operator|(Boxes a, Boxes b) { return Boxes(a.lanes_ | b.lanes_); }
  friend Boxes operator^(Boxes a, Boxes b) { return Boxes(a.lanes_ ^ b.lanes_); }
  friend Boxes operator+(Boxes a, Boxes b) { return Boxes(a.lanes_ + b.lanes_); }
  friend Boxes operator-(Boxes a, Boxes b) { return Boxes(a.lanes_ - b.lanes_); }
  Boxes operator~() const { return Boxes(~lanes_); }
  Boxes operator<<(int bits) const { return Boxes(lanes_ << bits); }
  friend Boxes equal(Boxes a, Boxes b) { return Boxes(_mm256_cmpeq_epi16(a.raw(), b.raw())); }
  friend Boxes min(Boxes a, Boxes b) { return Boxes(_mm256_min_epi16(a.raw(), b.raw())); }

  Boxes count() const {
    const __m256i ones =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_shuffle_epi8(ones, (*this & all(0x0F0F)).raw());
    const __m256i high = _mm256_shuffle_epi8(ones, (Boxes(lanes_ >> 4) & all(0x0F0F)).raw());
    return Boxes(_mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1)));
  }

  template <int order>
  Boxes permute_stacks() const {
    constexpr int a = order & 3, b = order >> 2 & 3, c = order >> 4 & 3;
    return Boxes(__builtin_shufflevector(lanes_, lanes_, a, b, c, 3, 4 + a, 4 + b, 4 + c, 7, 8 + a,
                                         8 + b, 8 + c, 11, 12 + a, 12 + b, 12 + c, 15));
  }
  template <int order>
  Boxes permute_bands() const {
    return Boxes(_mm256_permute4x64_epi64(raw(), order));
  }

  bool meets(Boxes other) const { return _mm256_testz_si256(raw(), other.raw()) == 0; }
  int least() const {
    const __m128i half = _mm_min_epu16(_mm256_castsi256_si128(raw()),  //
                                       _mm256_extracti128_si256(raw(), 1));
    return _mm_cvtsi128_si32(_mm_minpos_epu16(half)) & 0xFFFF;
  }

 private:
  using Lanes = uint16_t __attribute__((vector_size(32)));

  explicit Boxes(Lanes lanes) : lanes_(lanes) {}
  explicit Boxes(__m256i bits) : lanes_(reinterpret_cast<Lanes>(bits)) {}
  __m256i raw() const { return reinterpret_cast<__m256i>(lanes_); }

  Lanes lanes_;
};

}  // namespace
}  // namespace classic
