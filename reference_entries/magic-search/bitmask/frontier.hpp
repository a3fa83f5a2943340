// The search of a small grid, with one partial square in each lane of a vector.
//
// Each level has a stack of nodes, stored by field:
//
//   choices   the numbers that this node has yet to try on this level, as bits
//   unused    the numbers that are in no cell, as bits
//   words     the numbers chosen on the earlier levels, as bytes
//
// A pass gives every node its lowest choice. It packs the nodes that have more back into place, and
// the children that pass their tests onto the next level. No branch depends on any one node.
#pragma once

#include "program.hpp"

namespace bitmask {

template <typename Isa>
class Frontier {
 public:
  Frontier(const Start& start, const Plan& plan)
      : start_(start), plan_(plan), depth_(plan.lattice.step_count) {
    Compiler<Isa>(start, plan).compile(tests_);
  }

  // Works on the deepest level that has a full batch, which bounds every stack, or else on the
  // highest that has any nodes.
  void search(Tally& tally) {
    plant();
    uint32_t highest = 0;
    uint32_t level = 0;
    while (highest < depth_) {
      advance(level);
      if (level + 1 == depth_) {
        harvest(tally);
        if (tally.count >= tally.limit) return;
      }
      if (sizes_[level + 1] >= batch) ++level;
      while (level > highest && sizes_[level] < batch) --level;
      while (level == highest && highest < depth_ && sizes_[level] == 0) level = ++highest;
    }
  }

 private:
  using Lanes = typename Isa::Lanes;
  static constexpr uint32_t width = Isa::width;
  static constexpr uint32_t batch = 256;

  // The fields are the choices, the unused numbers and the words. A stack that is short of a batch
  // may gain a batch, and a store may spill a vector beyond that.
  struct alignas(64) Stack {
    uint32_t fields[2 + most_words][2 * batch + 16];
  };

  static uint32_t shift_of(uint32_t level) { return 24 - level % 4 * 8; }

  // One root for each choice fills the lanes at once.
  void plant() {
    const uint32_t unused = start_.unused;
    for (uint32_t rest = unused; rest != 0; rest &= rest - 1) {
      stacks_[0].fields[0][sizes_[0]] = rest & -rest;
      stacks_[0].fields[1][sizes_[0]++] = unused;
    }
  }

  void advance(uint32_t level) {
    switch (level / 4) {
      case 0:
        return pass<1>(level);
      case 1:
        return pass<2>(level);
      case 2:
        return pass<3>(level);
      default:
        return pass<4>(level);
    }
  }

  template <uint32_t words>
  void pass(uint32_t level) {
    auto& from = stacks_[level].fields;
    auto& to = stacks_[level + 1].fields;
    const Tests& tests = tests_[level];
    const uint32_t shift = shift_of(level);
    const uint32_t old_words = (level + 3) / 4;
    const uint32_t size = sizes_[level];
    // Once a whole level fits in one vector, it is quicker to finish it there than to pack it.
    const bool lingers = size <= width;
    uint32_t kept = size > batch ? size - batch : 0;
    uint32_t born = sizes_[level + 1];
    for (uint32_t at = kept; at < size; at += width) {
      Lanes choices = Isa::load(from[0] + at) & Isa::first_lanes(size - at);
      const Lanes unused = Isa::load(from[1] + at);
      Lanes chosen[words];
#pragma GCC unroll 4
      for (uint32_t i = 0; i < words; ++i) {
        chosen[i] = i + 1 < words || i < old_words ? Isa::load(from[2 + i] + at) : Lanes{};
      }
      do {
        const Lanes bit = choices & -choices;
        choices ^= bit;
        Lanes child[words];
#pragma GCC unroll 4
        for (uint32_t i = 0; i < words; ++i) child[i] = chosen[i];
        const Lanes number = Isa::place_of(bit);
        child[words - 1] |= number << shift;
        Lanes left = unused ^ bit;
        Lanes next = check(tests, child, left) & Isa::shift_right(bit, number);
        if (level + 1 < depth_) next = look_ahead(tests, child, left & -next);
        const auto packer = Isa::packer(next);
        packer.store(to[0] + born, next);
        packer.store(to[1] + born, left);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < words; ++i) packer.store(to[2 + i] + born, child[i]);
        born += packer.count;
      } while (lingers && born < batch && Isa::packer(choices).count != 0);
      const auto packer = Isa::packer(choices);
      packer.store(from[0] + kept, choices);
      packer.store(from[1] + kept, unused);
#pragma GCC unroll 4
      for (uint32_t i = 0; i < words; ++i) {
        if (i + 1 < words || i < old_words) packer.store(from[2 + i] + kept, chosen[i]);
      }
      kept += packer.count;
    }
    sizes_[level] = kept;
    sizes_[level + 1] = born;
  }

  // Takes the forced numbers out of `unused`. The low bit of a lane says whether all is well.
  template <uint32_t words>
  static Lanes check(const Tests& tests, const Lanes (&chosen)[words], Lanes& unused) {
    const Lanes one = Lanes{} + 1;
    Lanes well = one;
    for (uint32_t i = 0; i < tests.forced.count; ++i) {
      const Lanes number = evaluate(tests.forced.forms[i], chosen);
      well &= Isa::shift_right(unused, number);
      unused &= ~Isa::shift_left(one, number);
    }
    for (uint32_t i = 0; i < tests.margins.count; ++i) {
      well &= ~evaluate(tests.margins.forms[i], chosen) >> 5;
    }
    return well;
  }

  // The choices on the next level that force only unused numbers; none, if some line with two
  // cells left has no two numbers to fill them.
  template <uint32_t words>
  static Lanes look_ahead(const Tests& tests, const Lanes (&chosen)[words], Lanes unused) {
    const Lanes reversed = Isa::reverse(unused);
    Lanes choices = unused;
    for (uint32_t i = 0; i < tests.rising.count; ++i) {
      choices &= Isa::slide(unused, evaluate(tests.rising.forms[i], chosen));
    }
    for (uint32_t i = 0; i < tests.falling.count; ++i) {
      choices &= Isa::slide(reversed, evaluate(tests.falling.forms[i], chosen));
    }
    for (uint32_t i = 0; i < tests.pairs.count; ++i) {
      const Lanes halves = unused & Isa::slide(reversed, evaluate(tests.pairs.forms[i], chosen));
      choices = (halves & (halves - 1)) != 0 ? choices : Lanes{};
    }
    return choices;
  }

  template <uint32_t words>
  static Lanes evaluate(const Form& form, const Lanes (&chosen)[words]) {
    Lanes sum = Lanes{} + form[most_words - 1];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < words; ++i) sum = Isa::add_products(sum, chosen[i], form[i]);
    return sum & residue_bits;
  }

  void harvest(Tally& tally) {
    uint32_t& size = sizes_[depth_];
    while (size > 0 && tally.count < tally.keep) {
      --size;
      Cells square = plan_.lattice.base;
      for (uint32_t level = 0; level < depth_; ++level) {
        const uint32_t word = stacks_[depth_].fields[2 + level / 4][size];
        const auto number = static_cast<uint16_t>(word >> shift_of(level) & 0xff);
        square += plan_.lattice.steps[level] * number;
      }
      record_family(start_.shape, start_.group, square, tally);
    }
    tally.count += int64_t{size} * __builtin_popcount(start_.group);
    size = 0;
  }

  const Start& start_;
  const Plan& plan_;
  uint32_t depth_;
  uint32_t sizes_[most_levels + 1]{};
  Tests tests_[most_levels];
  Stack stacks_[most_levels + 1];
};

}  // namespace bitmask
