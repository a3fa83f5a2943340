// The state of a 9x9 search in three 512-bit vectors, for AVX-512. It makes the same deductions and
// the same guesses as grid.hpp's, in a third of the instructions.
//
// A lane is a box and a row of it. Each vector has one diagonal of every box:
//
//      a box, by vector        0 1 2   lane 0 + box
//                              1 2 0   lane 9 + box
//                              2 0 1   lane 18 + box
//
// So the three vectors hold a row's triad in one lane, and all 27 of those triads are worked on in
// one vector. Turning the second and third by one and two rows lines up the columns' triads in the
// same way. The last five lanes repeat the first five, so that no test has to leave them out.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

#include "grid.hpp"

namespace classic::wide {

using Lanes = uint16_t __attribute__((vector_size(64)));
using LaneValues = std::array<uint16_t, 32>;

struct Lane {
  int row, band, stack;

  static constexpr Lane numbered(int number) {
    return {number % 27 / 9, number % 9 / 3, number % 3};
  }
  [[nodiscard]] constexpr int number() const { return row % 3 * 9 + band % 3 * 3 + stack % 3; }
  [[nodiscard]] constexpr int square(int vector) const {
    return 9 * (3 * band + row) + 3 * stack + (vector + 3 - row) % 3;
  }
};

constexpr LaneValues for_each_lane(auto value_of) {
  LaneValues values{};
  for (int i = 0; i < 32; ++i) values[i] = static_cast<uint16_t>(value_of(Lane::numbered(i)));
  return values;
}

inline __m512i raw(Lanes lanes) { return reinterpret_cast<__m512i>(lanes); }
inline Lanes lanes_of(__m512i bits) { return reinterpret_cast<Lanes>(bits); }
inline Lanes load(const LaneValues& values) { return lanes_of(_mm512_loadu_si512(values.data())); }
inline Lanes all(int value) { return Lanes{} + static_cast<uint16_t>(value); }
inline Lanes min(Lanes a, Lanes b) { return lanes_of(_mm512_min_epu16(raw(a), raw(b))); }

// One bit for each lane.
using Mask = __mmask32;
inline Mask share_any(Lanes a, Lanes b) { return _mm512_test_epi16_mask(raw(a), raw(b)); }
inline Mask share_none(Lanes a, Lanes b) { return _mm512_testn_epi16_mask(raw(a), raw(b)); }
inline Mask equal(Lanes a, Lanes b) { return _mm512_cmpeq_epi16_mask(raw(a), raw(b)); }
inline Lanes only(Mask mask, Lanes a) { return lanes_of(_mm512_maskz_mov_epi16(mask, raw(a))); }
inline Lanes either(Mask mask, Lanes yes, Lanes no) {
  return lanes_of(_mm512_mask_mov_epi16(raw(no), mask, raw(yes)));
}

inline Lanes look_up(Lanes table, Lanes indices) {
  return lanes_of(_mm512_permutexvar_epi16(raw(indices), raw(table)));
}

// The value in the lane that is so many rows, bands and stacks further on, wrapping round.
template <int Rows, int Bands, int Stacks>
Lanes further(Lanes values) {
  static constexpr LaneValues from = for_each_lane([](Lane at) {
    return Lane{at.row + Rows, at.band + Bands, at.stack + Stacks}.number();
  });
  return Rows + Bands + Stacks == 0 ? values : look_up(values, load(from));
}

// For each triad, the value of the next or the last of its box, or of its line.
template <int Steps>
Lanes across(Lanes triads) {
  return further<Steps, 0, 0>(triads);
}

template <Line line, int Steps>
Lanes along(Lanes triads) {
  return line == Line::row ? further<0, 0, Steps>(triads) : further<0, Steps, 0>(triads);
}

struct Grid {
  Lanes at[3];

  [[nodiscard]] Grid map(auto change) const {
    return {change(at[0]), change(at[1]), change(at[2])};
  }
  [[nodiscard]] Lanes any() const { return at[0] | at[1] | at[2]; }
  [[nodiscard]] Lanes sum() const { return at[0] + at[1] + at[2]; }
  [[nodiscard]] Lanes least() const { return min(min(at[0], at[1]), at[2]); }
};

// The squares, with each triad of that direction in one lane.
template <Line line>
Grid by_triad(const Grid& grid) {
  if (line == Line::row) return grid;
  return {grid.at[0], across<1>(grid.at[1]), across<2>(grid.at[2])};
}

// For each square, the value of its triad.
template <Line line>
Grid by_square(Lanes triads) {
  if (line == Line::row) return {triads, triads, triads};
  return {triads, across<2>(triads), across<1>(triads)};
}

}  // namespace classic::wide
