// The method for orders 3 to 5: eliminate the givens, plan, and search.
#pragma once

#include "frontier.hpp"
#include "planner.hpp"

namespace bitmask {

// The givens must be legal. The count may overshoot the limit.
template <typename Isa>
void search_small(const Shape& shape, const uint32_t* givens, Tally& tally) {
  uint32_t given = 0;
  for (uint32_t cell = 0; cell < shape.cell_count; ++cell) {
    given |= uint32_t{givens[cell] != 0} << cell;
  }
  Lattice lattice;
  Elimination<Isa>::copy(shape.lattice, lattice);
  for (; given != 0; given &= given - 1) {
    const int cell = __builtin_ctz(given);
    if (!Elimination<Isa>::fix(lattice, cell, givens[cell])) return;
  }

  const uint32_t all = (1U << shape.cell_count) - 1;
  const uint32_t open = Elimination<Isa>::open_cells(lattice, 0);
  uint64_t unused = all << 1;
  for (uint32_t rest = all ^ open; rest != 0; rest &= rest - 1) {
    const uint64_t bit = uint64_t{1} << lattice.base[__builtin_ctz(rest)] % modulus;
    if ((unused & bit) == 0) return;
    unused ^= bit;
  }
  if (open == 0) return record_family(shape, identity_only, lattice.base, tally);

  const Start start{shape, lattice, open, static_cast<uint32_t>(unused),
                    group_moving_only(shape, open)};
  Planner<Isa> planner(start);
  Frontier<Isa>(start, planner.plan(tally.limit)).search(tally);
}

}  // namespace bitmask
