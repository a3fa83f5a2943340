// The scalar parts of the kernels, which move single bits about. Both take `Isa`, so that each
// instruction set gets its own copy.
#pragma once

#include "kernels.hpp"

namespace hybrid {

// Kernels::pack.
template <typename Isa>
void pack(const MatrixView& view, const uint64_t* live, uint64_t* columns, size_t stride) {
  const MatrixView matrix = view;
  uint32_t filled = 0;
  for (uint32_t word = 0; word < matrix.words; ++word) {
    const uint64_t mask = live[word];
    if (mask == 0) continue;
    const uint32_t shift = filled % 64;
    uint64_t* to = columns + filled / 64;
    const auto length = static_cast<uint32_t>(__builtin_popcountll(mask));
    for (size_t claim = 0; claim < matrix.claims; ++claim, to += stride) {
      const uint64_t bits = Isa::extract(matrix.columns[claim * matrix.stride + word], mask);
      to[0] |= bits << shift;
      if (shift + length > 64) to[1] = bits >> (64 - shift);
    }
    filled += length;
  }
}

// Writes the `count` moves in a set of one or two words, and up to `spare_moves` of rubbish
// after them. Most sets then take one pass of the loop, whatever their size.
template <typename Isa, bool has_high>
void unpack(Move first, uint64_t low, uint64_t high, size_t count, Move* moves) {
  const auto lowest = [](uint64_t bits) { return __builtin_ctzll(bits | uint64_t{1} << 63); };
  const Move* const end = moves + count;
  do {
#pragma GCC unroll 8
    for (size_t step = 0; step <= spare_moves; ++step) {
      const uint64_t in_high = has_high && low == 0;
      const uint64_t bit = 64 * in_high + lowest(low | (high & -in_high));
      const uint32_t option = first.option + static_cast<uint32_t>(bit);
      *moves++ = {first.state, option};
      low &= low - 1;
      high &= high - in_high;
    }
  } while (moves < end);
}

}  // namespace hybrid
