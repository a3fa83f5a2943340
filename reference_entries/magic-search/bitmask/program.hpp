// Turns a plan into the tests that each level of the search applies.
#pragma once

#include "plan.hpp"

namespace bitmask {

// A node holds the numbers chosen so far as bytes, four to a word, from the top byte down.
inline constexpr uint32_t most_words = 4;

// A constant plus a weighted sum of the chosen numbers, modulo 64. Each weight is a byte below 128
// in its number's place. The constant is the low byte of the last word, which no level reaches.
using Form = uint32_t __attribute__((vector_size(4 * most_words)));
static_assert(most_levels < 4 * most_words);

struct Forms {
  uint32_t count;
  Form forms[most_cells];
};

// What follows once a level has chosen its number.
struct Tests {
  Forms forced;   // each is a number, which must be unused
  Forms margins;  // each is a cell less its floor, which must not be negative

  // These are about the next level's choice, x. Reversed bits put the number n at place 31 - n.
  Forms rising;   // a cell will be x + form
  Forms falling;  // a cell will be at place x + form of the reversed bits

  Forms pairs;  // a line has two cells left: if one is x, the other is at that place
};

template <typename Isa>
class Compiler {
 public:
  Compiler(const Start& start, const Plan& plan) : start_(start), plan_(plan) {
    const Lattice& lattice = plan.lattice;
    Cells halves[2 * most_words];  // two levels in each lane
#pragma GCC unroll 8
    for (Cells& half : halves) half = Cells{};
    halves[2 * most_words - 1] = lattice.base & residue_bits;
    for (uint32_t level = 0; level < lattice.step_count; ++level) {
      halves[level / 2] |= (lattice.steps[level] & residue_bits) << (level % 2 == 0 ? 8 : 0);
    }
    for (uint32_t rest = start.open; rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      const auto word = [&](uint32_t i) {
        return uint32_t{halves[2 * i][cell]} << 16 | halves[2 * i + 1][cell];
      };
      forms_[cell] = Form{word(0), word(1), word(2), word(3)};
    }
  }

  void compile(Tests* levels) const {
    uint32_t open = start_.open;
    for (uint32_t level = 0; open != 0; ++level) {
      Tests& tests = levels[level];
      open ^= plan_.settled[level];
      list_checks(level, tests);
      if (open == 0) break;
      list_filters(level + 1, tests);
      list_pairs(open, plan_.settled[level + 1], tests);
    }
  }

 private:
  uint32_t forced_at(uint32_t level) const {
    return plan_.settled[level] ^ 1U << plan_.chosen[level];
  }

  void list_checks(uint32_t level, Tests& tests) const {
    tests.forced.count = tests.margins.count = 0;
    for (uint32_t rest = forced_at(level); rest != 0; rest &= rest - 1) {
      add(tests.forced, forms_[__builtin_ctz(rest)]);
    }
    for (uint32_t rest = plan_.settled[level] & plan_.floors.raised; rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      add(tests.margins, forms_[cell] + subtract(0, forms_[plan_.floors.floor[cell]]));
    }
  }

  // A cell with any other slope than 1 or -1 is not a shift of the bits, and waits for its check.
  void list_filters(uint32_t next, Tests& tests) const {
    tests.rising.count = tests.falling.count = 0;
    for (uint32_t rest = forced_at(next); rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      const uint32_t slope = plan_.lattice.steps[next][cell] % modulus;
      add(tests.rising, forms_[cell], slope == 1);
      add(tests.falling, subtract(31, forms_[cell]), slope == modulus - 1);
    }
  }

  // The later levels cancel out of the sum of a line's last two cells.
  void list_pairs(uint32_t open, uint32_t filtered, Tests& tests) const {
    uint32_t pairs[most_lines];
    uint32_t count = 0;
#pragma GCC unroll 12
    for (const uint32_t line : start_.shape.lines) {
      pairs[count] = line & open;
      count += (__builtin_popcount(line & open) == 2) & ((line & filtered) == 0);
    }
    tests.pairs.count = count;
    for (uint32_t i = 0; i < count; ++i) {
      const Form sum = forms_[__builtin_ctz(pairs[i])] + forms_[31 - __builtin_clz(pairs[i])];
      tests.pairs.forms[i] = subtract(31, sum);
    }
  }

  static void add(Forms& forms, Form form, bool wanted = true) {
    forms.forms[forms.count] = form;
    forms.count += wanted;
  }

  // The top bit of each byte stops a borrow.
  static Form subtract(uint32_t from, Form form) {
    return ((Form{0, 0, 0, from} | 0x80808080) - form) & 0x3f3f3f3f;
  }

  const Start& start_;
  const Plan& plan_;
  Form forms_[most_cells];  // the number in each open cell
};

}  // namespace bitmask
