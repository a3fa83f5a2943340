// The linear algebra: all the ways to make the lines add up, if numbers may repeat.
//
// They are `base` plus any whole multiples of the `steps`, each a grid whose lines add up to 0.
// Elimination on the steps finds every cell that is forced, whether by one line or by many, as the
// fourth corner of an order-4 square is by the other three.
//
// It works modulo 2^16, where every odd number has an inverse, so there are no fractions. An even
// pivot spoils the top bits, but four at most in all, because no minor of the lines' equations
// exceeds 25. Six good bits are enough: a line of numbers that is right modulo 64 is right.
#pragma once

#include <cstdint>

namespace bitmask {

inline constexpr uint32_t most_cells = 25;
inline constexpr uint32_t most_levels = 14;  // the degrees of freedom of order 5
inline constexpr uint16_t modulus = 64;
inline constexpr uint16_t residue_bits = modulus - 1;
inline constexpr uint16_t unspoilt_bits = 0xfff;

// A lane for each cell, and some to spare.
using Cells = uint16_t __attribute__((vector_size(64), aligned(64)));

struct Lattice {
  Cells base;
  Cells steps[most_cells];
  uint32_t step_count;
};

// `Isa` only keeps apart the copies that are compiled for different processors.
template <typename Isa>
struct Elimination {
  static void copy(const Lattice& from, Lattice& to) {
    to.base = from.base;
    to.step_count = from.step_count;
    for (uint32_t i = 0; i < from.step_count; ++i) to.steps[i] = from.steps[i];
  }

  // Keeps only the grids that have `number` in `cell`. Returns false if there are none.
  static bool fix(Lattice& lattice, uint32_t cell, uint32_t number) {
    const auto [index, twos] = find_pivot(lattice, 0, cell);
    const auto gap = static_cast<uint16_t>(number - lattice.base[cell]);
    if (gap % (1U << twos) != 0) return false;
    if (1U << twos == modulus) return true;
    const uint16_t scale = inverse(lattice.steps[index][cell] >> twos);
    const Cells pivot = lattice.steps[index] * scale;
    lattice.steps[index] = lattice.steps[--lattice.step_count];
    const auto times = static_cast<uint16_t>(gap >> twos);
    lattice.base += pivot * times;
    for (uint32_t i = 0; i < lattice.step_count; ++i) {
      const auto excess = static_cast<uint16_t>(lattice.steps[i][cell] >> twos);
      lattice.steps[i] -= pivot * excess;
    }
    return true;
  }

  // Makes the number in `cell` the multiple of step `level`, and leaves the earlier levels' cells
  // as they are. Some step from `level` on must be odd in that cell.
  static void assign(Lattice& lattice, uint32_t level, uint32_t cell) {
    const uint32_t index = find_pivot(lattice, level, cell).index;
    const Cells pivot = lattice.steps[index] * inverse(lattice.steps[index][cell]);
    lattice.steps[index] = lattice.steps[level];
    lattice.base -= pivot * lattice.base[cell];
    for (uint32_t i = 0; i < lattice.step_count; ++i) {
      lattice.steps[i] -= pivot * lattice.steps[i][cell];
    }
    lattice.steps[level] = pivot;
  }

  // The cells that the steps from `level` on can still change.
  static uint32_t open_cells(const Lattice& lattice, uint32_t level) {
    Cells any{};
    for (uint32_t i = level; i < lattice.step_count; ++i) any |= lattice.steps[i];
    return Isa::nonzero(any & residue_bits);
  }

 private:
  struct Pivot {
    uint32_t index;
    uint32_t twos;
  };

  // The step with the fewest factors of two in `cell` divides all the others there.
  static Pivot find_pivot(const Lattice& lattice, uint32_t first, uint32_t cell) {
    uint32_t best = __builtin_ctz(modulus) * 32;
    for (uint32_t i = first; i < lattice.step_count; ++i) {
      const uint32_t key = __builtin_ctz(lattice.steps[i][cell] | modulus) * 32 + i;
      best = key < best ? key : best;
    }
    return {best % 32, best / 32};
  }

  // Newton's method: the first guess has five good bits, and each round doubles them.
  static uint16_t inverse(uint32_t odd) {
    uint32_t guess = (3 * odd) ^ 2;
    guess *= 2 - odd * guess;
    guess *= 2 - odd * guess;
    return static_cast<uint16_t>(guess);
  }
};

}  // namespace bitmask
