// Turning and painting with AVX2, on all 20 slots at once.
#pragma once

#include <immintrin.h>

#include "slots.hpp"

namespace chain {

class Shuffle {
 public:
  // A twist that has gone full circle is the only kind that the subtraction makes smaller.
  [[gnu::target("avx2")]] static void move(const SlotMotion& motion, Slots& slots) {
    const __m256i sum = _mm256_add_epi8(_mm256_shuffle_epi8(load(slots), load(motion.sources)),
                                        load(motion.twists));
    _mm256_store_si256(reinterpret_cast<__m256i*>(&slots),
                       _mm256_min_epu8(sum, _mm256_sub_epi8(sum, load(full_circles))));
  }

  [[gnu::target("avx2")]] static void paint(const Slots& slots, char* stickers) {
    const __m256i all = load(slots);
    // A shuffle ignores the twist, and a blend reads bit 7.
    const __m256i once = _mm256_slli_epi16(all, 3);
    const __m256i twice = _mm256_slli_epi16(all, 2);
    const __m256i a = _mm256_shuffle_epi8(load(colours[0]), all);
    const __m256i b = _mm256_shuffle_epi8(load(colours[1]), all);
    const __m256i c = _mm256_shuffle_epi8(load(colours[2]), all);
    const __m256i first = _mm256_blendv_epi8(_mm256_blendv_epi8(a, c, once), b, twice);
    const __m256i second = _mm256_blendv_epi8(_mm256_blendv_epi8(b, a, once), c, twice);
    const __m256i third = _mm256_blendv_epi8(_mm256_blendv_epi8(c, b, once), a, twice);

    // A shuffle stays inside a lane, so each source is copied to both.
    const __m256i two_sides = _mm256_unpacklo_epi64(first, second);
    const __m256i first_edges = _mm256_permute2x128_si256(first, first, 0x00);
    const __m256i second_edges = _mm256_permute2x128_si256(second, second, 0x00);
    const __m256i two_corners = _mm256_permute2x128_si256(two_sides, two_sides, 0x11);
    const __m256i third_corners = _mm256_permute2x128_si256(third, third, 0x11);
#pragma GCC unroll 2
    for (const Half& half : halves) {
      const __m256i edges =
          _mm256_or_si256(pick(first_edges, half.picks[0]), pick(second_edges, half.picks[1]));
      const __m256i corners =
          _mm256_or_si256(pick(two_corners, half.picks[2]), pick(third_corners, half.picks[3]));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(stickers + half.start),
                          _mm256_or_si256(_mm256_or_si256(edges, corners), load(half.centres)));
    }
  }

 private:
  using Bytes = std::array<std::uint8_t, 32>;

  // How to make 32 of the 54 stickers from the four sources.
  struct alignas(32) Half {
    std::array<Bytes, 4> picks;
    Bytes centres;
    int start;
  };

  template <typename T>
  [[gnu::target("avx2")]] static __m256i load(const T& bytes) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(&bytes));
  }

  [[gnu::target("avx2")]] static __m256i pick(__m256i source, const Bytes& picks) {
    return _mm256_shuffle_epi8(source, load(picks));
  }

  static constexpr Slots full_circles = [] {
    Slots circles{};
    circles.edges.fill(2 * Slots::twist);
    circles.corners.fill(3 * Slots::twist);
    return circles;
  }();

  // By side, then by piece. A flipped edge shows its second side where a corner shows its third.
  static constexpr auto colours = [] {
    std::array<Slots, 3> table{};
    for (int side = 0; side < 3; ++side) {
      for (int piece = 0; piece < edge_count; ++piece)
        table[side].edges[piece] = edge_colour(piece, std::min(side, 1));
      for (int piece = 0; piece < corner_count; ++piece)
        table[side].corners[piece] = corner_colour(piece, side);
    }
    return table;
  }();

  static constexpr auto halves = [] {
    constexpr std::uint8_t nothing = 0x80;
    std::array<Half, 2> both{{{{}, {}, 0}, {{}, {}, 54 - 32}}};
    for (Half& half : both) {
      for (Bytes& picks : half.picks) picks.fill(nothing);
      const auto put = [&](Bytes& bytes, int sticker, int value) {
        if (const int at = sticker - half.start; at >= 0 && at < 32)
          bytes[at] = static_cast<std::uint8_t>(value);
      };
      for (int at = 0; at < location_count; ++at) {
        put(half.picks[at % 2], edge_stickers[at], at / 2);
        put(half.picks[2 + at % 3 / 2], corner_stickers[at], at / 3 + (at % 3 == 1 ? 8 : 0));
      }
      for (int face = 0; face < 6; ++face) put(half.centres, 9 * face + 4, face);
    }
    return both;
  }();
};

}  // namespace chain
