// The value type of the kernel: sixteen 16-bit lanes, of which grid.hpp gives nine to the boxes.
// Here it is two of the compiler's own 128-bit vectors, which become SSE2, NEON or scalar code.
#pragma once

#include <cstdint>
#include <cstring>

namespace classic {
// Each kernel gets a type of its own, so the linker cannot share code between instruction sets.
namespace {

class Boxes {
 public:
  Boxes() = default;
  static Boxes all(int value) {
    const Half half = Half{} + static_cast<uint16_t>(value);
    return {half, half};
  }
  static Boxes load(const uint16_t* lanes) {
    Boxes boxes;
    std::memcpy(&boxes.low_, lanes, sizeof(Half));
    std::memcpy(&boxes.high_, lanes + 8, sizeof(Half));
    return boxes;
  }
  void store(uint16_t* lanes) const {
    std::memcpy(lanes, &low_, sizeof(Half));
    std::memcpy(lanes + 8, &high_, sizeof(Half));
  }

  friend Boxes operator&(Boxes a, Boxes b) { return {a.low_ & b.low_, a.high_ & b.high_}; }
  friend Boxes operator|(Boxes a, Boxes b) { return {a.low_ | b.low_, a.high_ | b.high_}; }
  friend Boxes operator^(Boxes a, Boxes b) { return {a.low_ ^ b.low_, a.high_ ^ b.high_}; }
  friend Boxes operator+(Boxes a, Boxes b) { return {a.low_ + b.low_, a.high_ + b.high_}; }
  friend Boxes operator-(Boxes a, Boxes b) { return {a.low_ - b.low_, a.high_ - b.high_}; }
  Boxes operator~() const { return {~low_, ~high_}; }
  Boxes operator<<(int bits) const { return {low_ << bits, high_ << bits}; }

  // All ones in each lane where the two agree, else 0.
  friend Boxes equal(Boxes a, Boxes b) {
    return {reinterpret_cast<Half>(a.low_ == b.low_), reinterpret_cast<Half>(a.high_ == b.high_)};
  }
  // For lanes below 2^15, since SSE2 has only a signed minimum.
  friend Boxes min(Boxes a, Boxes b) { return {lesser(a.low_, b.low_), lesser(a.high_, b.high_)}; }

  // The number of bits set in each lane. Only right for fewer than 16.
  Boxes count() const { return {count(low_), count(high_)}; }

  // Stack s of the result is the stack that bits 2s and 2s + 1 of `order` name. Likewise for bands.
  template <int order>
  Boxes permute_stacks() const {
    constexpr int a = order & 3, b = order >> 2 & 3, c = order >> 4 & 3;
    return {__builtin_shufflevector(low_, low_, a, b, c, 3, 4 + a, 4 + b, 4 + c, 7),
            __builtin_shufflevector(high_, high_, a, b, c, 3, 4, 5, 6, 7)};
  }
  template <int order>
  Boxes permute_bands() const {
    const auto low = reinterpret_cast<Bands>(low_), high = reinterpret_cast<Bands>(high_);
    return {reinterpret_cast<Half>(__builtin_shufflevector(low, high, order & 3, order >> 2 & 3)),
            reinterpret_cast<Half>(__builtin_shufflevector(low, high, order >> 4 & 3, 3))};
  }

  // Whether the two share a bit in any lane.
  bool meets(Boxes other) const {
    const auto both = reinterpret_cast<Bands>((low_ & other.low_) | (high_ & other.high_));
    return (both[0] | both[1]) != 0;
  }
  // The least of the lanes, which must all be below 2^15.
  int least() const {
    Half half = lesser(low_, high_);
    half = lesser(half, __builtin_shufflevector(half, half, 4, 5, 6, 7, 0, 1, 2, 3));
    half = lesser(half, __builtin_shufflevector(half, half, 2, 3, 0, 1, 4, 5, 6, 7));
    return half[0] < half[1] ? half[0] : half[1];
  }

 private:
  using Half = uint16_t __attribute__((vector_size(16)));
  using SignedHalf = int16_t __attribute__((vector_size(16)));
  using Bands = uint64_t __attribute__((vector_size(16)));

  Boxes(Half low, Half high) : low_(low), high_(high) {}

  static Half lesser(Half a, Half b) {
    const auto x = reinterpret_cast<SignedHalf>(a), y = reinterpret_cast<SignedHalf>(b);
    return reinterpret_cast<Half>(x < y ? x : y);
  }
  static Half count(Half bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    return (bits * 0x1111) >> 12;  // The top nibble gets the sum of all four.
  }

  Half low_, high_;
};

}  // namespace
}  // namespace classic
