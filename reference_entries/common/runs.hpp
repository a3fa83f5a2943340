// Writes a run: a stretch of a row whose cells follow one formula.
//
// A formula maps a column to its cell, for one column or for a vector of them. Over columns that
// are a vector apart it must be a polynomial, so that the loop can step by differences and never
// multiply. All arithmetic is modulo 2^32, which is exact because every cell is below that.
#pragma once

#include "lanes.hpp"

#ifdef __SSE2__
#include <immintrin.h>
#endif

namespace lanes {
inline namespace LANES_PATH {

enum class Shape { line, parabola };

// Ordinary stores, for a grid that the caches can hold.
struct Cached {
  static constexpr std::uint32_t unit = width;
  static void put(std::uint32_t* to, Lanes values) { store(to, values); }
};

// Stores that go round the caches, and so spare reading each line before it is overwritten. They
// are only fast on whole lines.
struct Streamed {
  static constexpr std::uint32_t unit = 64 / sizeof(std::uint32_t);

  static void put(std::uint32_t* to, Lanes values) {
#if defined(__AVX2__)
    _mm256_stream_si256(reinterpret_cast<__m256i*>(to), reinterpret_cast<__m256i>(values));
#elif defined(__SSE2__)
    _mm_stream_si128(reinterpret_cast<__m128i*>(to), reinterpret_cast<__m128i>(values));
#else
    store(to, values);
#endif
  }

  // Without this, another core could be told of the grid before it can see it.
  static void finish() {
#ifdef __SSE2__
    _mm_sfence();
#endif
  }
};

// Calls `fill` with the kind of store that suits the grid.
template <class Fill>
void with_stores_for(std::size_t rows, std::size_t cols, Fill fill) {
  constexpr std::size_t cached_cells = std::size_t{1} << 23;
  constexpr std::size_t long_row = 512;
  if (rows * cols <= cached_cells || cols < long_row) return fill(Cached{});
  fill(Streamed{});
  Streamed::finish();
}

// How many cells past a multiple of `unit` cells this address is.
inline std::uint32_t misalignment(const std::uint32_t* cell, std::uint32_t unit) {
  return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(cell) / sizeof *cell % unit);
}

// Fills row[begin] to row[end - 1], and touches nothing else.
template <Shape shape, class Stores, class Formula>
[[gnu::always_inline]] inline void write_run(Stores, std::uint32_t* row, std::uint32_t begin,
                                             std::uint32_t end, Formula formula) {
  constexpr std::uint32_t unit = Stores::unit;
  if (end - begin < unit) {
    for (std::uint32_t column = begin; column < end; ++column) row[column] = formula(column);
    return;
  }

  // The ragged ends are written by unaligned vectors, which overlap the aligned middle.
  const std::uint32_t first = begin + (unit - misalignment(row + begin, unit)) % unit;
  const std::uint32_t last = end - misalignment(row + end, unit);
  const auto write_at = [&](std::uint32_t at) { store(row + at, formula(lane_numbers + at)); };
  if constexpr (unit == width) {
    write_at(begin);
  } else {
    // An ordinary store to a streamed line would fetch it after all.
    for (std::uint32_t column = begin; column < first; ++column) row[column] = formula(column);
  }

  const Lanes columns = lane_numbers + first;
  Lanes values = formula(columns);
  Lanes step = formula(columns + width) - values;
  const Lanes bend = formula(columns + 2 * width) - values - 2 * step;
#pragma GCC unroll 4
  for (std::uint32_t* to = row + first; to < row + last; to += width) {
    Stores::put(to, values);
    values += step;
    if constexpr (shape == Shape::parabola) step += bend;
  }

  if constexpr (unit == width) {
    write_at(end - width);
  } else {
    for (std::uint32_t column = last; column < end; ++column) row[column] = formula(column);
  }
}

}  // namespace LANES_PATH
}  // namespace lanes
