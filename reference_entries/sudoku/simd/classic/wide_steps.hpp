// The steps of the search on a wide grid. propagate.hpp and branch.hpp give the reason for each.
#pragma once

#include "propagate.hpp"
#include "squares.hpp"
#include "wide_grid.hpp"

namespace classic::wide {

inline Lanes but_lowest(Lanes digits) { return digits & (digits - 1); }
inline Mask is_open(Lanes digits) { return share_any(digits, digits - 1); }

template <Line line>
Lanes in_rest_of(Lanes triads) {
  return along<line, 1>(triads) | along<line, 2>(triads);
}

// A square's digit if it has only one. Anything that is left without the lowest is over half of the
// whole. This takes no mask, which is slow to make.
inline Lanes single(Lanes digits) {
  const Lanes rest = but_lowest(digits);
  return lanes_of(_mm512_subs_epu16(raw(digits), raw(rest + rest)));
}

// The digits that each triad is not bound to hold.
template <Line line>
Lanes optional_in(const Grid& grid, const Grid& singles) {
  const Lanes present = by_triad<line>(grid).any();
  return (across<1>(present) | across<2>(present)) & in_rest_of<line>(present) &
         ~by_triad<line>(singles).any();
}

// The digits that a triad may hold, given in the lane that is `Shift` triads before it.
template <Line line, int Shift>
Lanes allowed_by(Lanes optional) {
  constexpr int band = line == Line::column ? 1 : 0;
  constexpr int stack = 1 - band;
  return further<Shift, band, stack>(optional) & further<Shift, 2 * band, 2 * stack>(optional) &
         across<(Shift + 1) % 3>(optional) & across<(Shift + 2) % 3>(optional);
}

// Each step waits for the one before, and the processor has room for more. So the rows and the
// columns are examined side by side, though that takes more passes.
inline bool run_pass(Grid& grid) {
  const Grid singles = grid.map(single);
  const Lanes rows = optional_in<Line::row>(grid, singles);
  const Lanes columns = optional_in<Line::column>(grid, singles);
  const Lanes row_allows = allowed_by<Line::row, 0>(rows);
  const Grid column_allows{allowed_by<Line::column, 0>(columns),
                           allowed_by<Line::column, 2>(columns),
                           allowed_by<Line::column, 1>(columns)};
  const Grid optional = by_square<Line::column>(columns);
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Lanes hidden_single = ~(rows | optional.at[i]) & all_digits;
    const Lanes kept = either(share_any(~(rows | optional.at[i]), all(all_digits)),
                              hidden_single & grid.at[i], grid.at[i]);
    grid.at[i] = kept & row_allows & column_allows.at[i];
  }
  const Lanes consistent = (row_allows | rows) & (column_allows.at[0] | columns);
  const Lanes least = grid.least();
  return _kortestz_mask32_u8(share_any(~consistent, all(all_digits)), share_none(least, least)) !=
         0;
}

inline bool covers_every_group(const Grid& grid) {
  const Lanes rows = grid.any();
  const Lanes columns = by_triad<Line::column>(grid).any();
  const Lanes everywhere = (rows | across<1>(rows) | across<2>(rows)) &
                           (rows | in_rest_of<Line::row>(rows)) &
                           (columns | in_rest_of<Line::column>(columns));
  return share_any(~everywhere, all(all_digits)) == 0;
}

inline Outcome propagate(Grid& grid) {
  for (;;) {
    const Grid before = grid;
    if (!run_pass(grid)) return Outcome::impossible;
    if (const Lanes seconds = grid.map(but_lowest).any(); share_any(seconds, seconds) == 0)
      return covers_every_group(grid) ? Outcome::solved : Outcome::impossible;
    if (equal(grid.sum(), before.sum()) == ~Mask{0}) return Outcome::stuck;
  }
}

inline bool has_only_pairs(const Grid& grid) {
  const Lanes thirds = grid.map(but_lowest).map(but_lowest).any();
  return share_any(thirds, thirds) == 0;
}

template <int Vector>
inline constexpr LaneValues places = for_each_lane([](Lane at) {
  return 16 * vector_of(at.square(Vector)) + lane_of(at.square(Vector));
});

inline Grid make_keys(const Grid& grid, const Grid& penalties) {
  Grid keys{load(places<0>), load(places<1>), load(places<2>)};
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i)
    keys.at[i] = either(is_open(grid.at[i]), keys.at[i] | penalties.at[i] << 8, all(0xFFFF));
  return keys;
}

inline Grid rank_by_place(const Grid& grid) { return make_keys(grid, {}); }

inline Grid rank_by_promise(const Grid& grid) {
  const Grid solved =
      grid.map([](Lanes digits) { return only(share_none(digits, digits - 1), all(1)); });
  const Lanes in_row = solved.sum();
  const Lanes in_column = by_triad<Line::column>(solved).sum();
  const Lanes in_box_or_row = in_row + across<1>(in_row) + across<2>(in_row) +
                              along<Line::row, 1>(in_row) + along<Line::row, 2>(in_row);
  Grid penalties = by_square<Line::column>(along<Line::column, 1>(in_column) +
                                           along<Line::column, 2>(in_column));
  const Lanes beyond_row = in_rest_of<Line::row>(grid.any());
  const Grid beyond_column =
      by_square<Line::column>(in_rest_of<Line::column>(by_triad<Line::column>(grid).any()));
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Lanes past_one = but_lowest(grid.at[i]);
    const Mask is_locked = share_any(grid.at[i], ~(beyond_row & beyond_column.at[i]));
    penalties.at[i] += in_box_or_row + only(is_open(past_one), all(32)) +
                       only(is_open(but_lowest(past_one)), all(32)) + only(is_locked, all(8));
  }
  return make_keys(grid, penalties);
}

inline void guess(Grid& grid, const Grid& keys, Grid& other) {
  const Lanes least = keys.least();
  const auto half = [&]<int... I>(std::integer_sequence<int, I...>, auto lanes) {
    constexpr int size = sizeof...(I);
    const auto low = __builtin_shufflevector(lanes, lanes, I...);
    const auto high = __builtin_shufflevector(lanes, lanes, (size + I)...);
    return low < high ? low : high;
  };
  const auto eight = half(std::make_integer_sequence<int, 8>(),
                          half(std::make_integer_sequence<int, 16>(), least));
  const Lanes best = all(_mm_cvtsi128_si32(_mm_minpos_epu16(reinterpret_cast<__m128i>(eight))));
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Mask chosen = equal(keys.at[i], best);
    other.at[i] = either(chosen, but_lowest(grid.at[i]), grid.at[i]);
    grid.at[i] = either(chosen, grid.at[i] & -grid.at[i], grid.at[i]);
  }
}

// The values at those places, where each of the three vectors has 32.
inline Lanes gather(const Grid& from, const LaneValues& where) {
  const Lanes indices = load(where);
  const __m512i early = _mm512_permutex2var_epi16(raw(from.at[0]), raw(indices), raw(from.at[1]));
  return either(share_any(indices, all(64)), look_up(from.at[2], indices), lanes_of(early));
}

constexpr Mask one_band = (1U << 27) - 1;

template <int Vector>
inline constexpr LaneValues place_in_bands = for_each_lane([](Lane at) {
  return 32 * at.band + at.square(Vector) % 27;
});

template <int Band>
inline constexpr LaneValues place_in_grid = [] {
  LaneValues values{};
  for (int place = 0; place < 3 * 32; ++place) {
    const int square = Lane::numbered(place % 32).square(place / 32);
    if (square / 27 == Band) values[square % 27] = static_cast<uint16_t>(place);
  }
  return values;
}();

inline bool read_givens(const uint8_t* givens, Grid& grid) {
  static constexpr LaneValues candidates = {all_digits, 1, 2, 4, 8, 16, 32, 64, 128, 256};
  const auto read_band = [](const uint8_t* first) {
    const Lanes digits = lanes_of(_mm512_cvtepu8_epi16(_mm256_maskz_loadu_epi8(one_band, first)));
    return look_up(load(candidates), min(digits, all(10)));
  };
  const Grid bands{read_band(givens), read_band(givens + 27), read_band(givens + 54)};
  grid = {gather(bands, place_in_bands<0>), gather(bands, place_in_bands<1>),
          gather(bands, place_in_bands<2>)};
  const Lanes least = grid.least();
  return share_none(least, least) == 0;
}

inline void write_solution(const Grid& grid, uint8_t* solution) {
  // Any four bits in a row of this number differ from any other four.
  constexpr uint16_t de_bruijn = 0x09AF;
  static constexpr LaneValues digit_of = [] {
    LaneValues digits{};
    for (uint16_t bit = 0; bit < 9; ++bit) digits[de_bruijn << bit >> 12 & 15] = bit + 1;
    return digits;
  }();
  const Grid digits =
      grid.map([](Lanes bit) { return look_up(load(digit_of), bit * de_bruijn >> 12); });
  _mm512_mask_cvtepi16_storeu_epi8(solution, one_band, raw(gather(digits, place_in_grid<0>)));
  _mm512_mask_cvtepi16_storeu_epi8(solution + 27, one_band, raw(gather(digits, place_in_grid<1>)));
  _mm512_mask_cvtepi16_storeu_epi8(solution + 54, one_band, raw(gather(digits, place_in_grid<2>)));
}

}  // namespace classic::wide
