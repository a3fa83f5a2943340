// The numbers that are still unused, as bits.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace bitmask {

// It holds 0 and `largest` + 1 for ever, so that every scan ends without a test.
class Pool {
 public:
  explicit Pool(int64_t largest) : words_((largest + 1) / 64 + 1, UINT64_MAX) {}

  void flip(int64_t number) { words_[number / 64] ^= uint64_t{1} << number % 64; }

  int64_t at_least(int64_t number) const {
    int64_t word = number / 64;
    uint64_t bits = words_[word] & UINT64_MAX << number % 64;
    while (bits == 0) bits = words_[++word];
    return 64 * word + std::countr_zero(bits);
  }

  int64_t at_most(int64_t number) const {
    int64_t word = number / 64;
    uint64_t bits = words_[word] & UINT64_MAX >> (63 - number % 64);
    while (bits == 0) bits = words_[--word];
    return 64 * word + 63 - std::countl_zero(bits);
  }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace bitmask
