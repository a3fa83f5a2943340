#include "symmetry.hpp"

#include <bit>

namespace bitmask {

Group group_moving_only(const Shape& shape, uint32_t open) {
  Group group = 0;
  for (uint32_t i = 0; i < shape.symmetry_count; ++i) {
    group |= Group{(shape.symmetries[i].moved & ~open) == 0} << i;
  }
  return group;
}

// The first cell that can move must be the least of all the cells that it can move to. The
// symmetries that leave it alone are then broken in the same way. A cell's later floor lies above
// its earlier one, so it replaces it.
Floors break_symmetry(const Shape& shape, Group group, const uint32_t* settled) {
  Floors floors{};
  for (; group != identity_only; ++settled) {
    for (uint32_t cells = *settled; cells != 0; cells &= cells - 1) {
      const auto cell = static_cast<uint8_t>(std::countr_zero(cells));
      for (Group rest = group; rest != 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        const uint8_t image = shape.symmetries[index].image[cell];
        if (image == cell) continue;
        floors.raised |= 1U << image;
        floors.floor[image] = cell;
        group ^= Group{1} << index;
      }
    }
  }
  return floors;
}

void record_family(const Shape& shape, Group group, const Cells& square, Tally& tally) {
  for (; group != 0; group &= group - 1, ++tally.count) {
    if (tally.count >= tally.keep) continue;
    const Symmetry& symmetry = shape.symmetries[std::countr_zero(group)];
    uint32_t* kept = tally.squares + tally.count * shape.cell_count;
    for (uint32_t cell = 0; cell < shape.cell_count; ++cell) {
      kept[cell] = square[symmetry.image[cell]] % modulus;
    }
  }
}

}  // namespace bitmask
