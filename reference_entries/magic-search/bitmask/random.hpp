// Noise for breaking ties. Each call starts it afresh, so equal grids get equal answers.
#pragma once

#include <cstdint>

namespace bitmask {

class Random {
 public:
  // Forced inline, because files with different instruction sets include this one.
  [[gnu::always_inline]] uint32_t next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<uint32_t>(state_ >> 32);
  }

  uint32_t below(uint32_t bound) { return static_cast<uint32_t>(uint64_t{next()} * bound >> 32); }

 private:
  uint64_t state_ = 1;
};

}  // namespace bitmask
