// A Motion in the form that AVX2 applies to all 20 pieces at once.
//
// vpshufb looks up 16 entries in each lane, but there are 24 locations. So every piece looks in two
// tables, and bit 4 of its location picks the answer.
//
//            edge lane           corner lane
//   low    | to[0] ... to[15]  | to[0] ... to[15]  |
//   high   | to[16] ... to[23] | to[16] ... to[23] |
#pragma once

#include <immintrin.h>

#include "pieces.hpp"

namespace chain {

class alignas(64) Shuffle {
 public:
  constexpr Shuffle() = default;

  constexpr explicit Shuffle(const Motion& motion) {
    for (int at = 0; at < location_count; ++at) {
      Pieces& half = at < 16 ? low_ : high_;
      half.edges[at % 16] = motion.edges[at];
      half.corners[at % 16] = motion.corners[at];
    }
  }

  [[gnu::target("avx2")]] void move(Pieces& pieces) const {
    const __m256i at = load(pieces);
    const __m256i is_high = _mm256_slli_epi16(at, 3);  // The blend reads bit 7.
    _mm256_store_si256(reinterpret_cast<__m256i*>(&pieces),
                       _mm256_blendv_epi8(_mm256_shuffle_epi8(load(low_), at),
                                          _mm256_shuffle_epi8(load(high_), at), is_high));
  }

 private:
  [[gnu::target("avx2")]] static __m256i load(const Pieces& pieces) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(&pieces));
  }

  Pieces low_{};
  Pieces high_{};
};

}  // namespace chain
