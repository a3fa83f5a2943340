// Turns a plan into the tests that each level of the search applies.
#pragma once

#include "planner.hpp"

namespace bitmask {

// A node holds the numbers chosen so far as bytes, four to a word.
inline constexpr uint32_t most_words = (most_levels + 3) / 4;

// A constant plus a weighted sum of the chosen numbers, modulo 64. The weights are bytes below 128.
struct Form {
  uint32_t constant;
  uint32_t weights[most_words];
};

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
  Compiler(const Shape& shape, const Plan& plan) : shape_(shape), plan_(plan) {
    const Lattice& lattice = plan.lattice;
    for (uint32_t level = 0; level < lattice.step_count; ++level) {
      weights_[level / 2] |= (lattice.steps[level] & residue_bits) << (level % 2 * 8);
    }
  }

  void compile(uint32_t open, Tests* levels) const {
    for (uint32_t level = 0; level < plan_.lattice.step_count; ++level) {
      Tests& tests = levels[level];
      tests.forced.count = tests.margins.count = 0;
      tests.rising.count = tests.falling.count = tests.pairs.count = 0;
      add_checks(level, tests);
      open ^= plan_.settled[level];
      if (open == 0) break;
      add_filters(level + 1, tests);
      add_pairs(open, plan_.settled[level + 1], tests);
    }
  }

 private:
  uint32_t forced_at(uint32_t level) const {
    return plan_.settled[level] ^ 1U << plan_.chosen[level];
  }

  void add_checks(uint32_t level, Tests& tests) const {
    for (uint32_t rest = forced_at(level); rest != 0; rest &= rest - 1) {
      add(tests.forced, form_of(__builtin_ctz(rest)));
    }
    for (uint32_t rest = plan_.settled[level] & plan_.floors.raised; rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      add(tests.margins, sum(form_of(cell), subtract(0, form_of(plan_.floors.floor[cell]))));
    }
  }

  // A cell with any other slope than 1 or -1 is not a shift of the bits, and waits for its check.
  void add_filters(uint32_t next, Tests& tests) const {
    for (uint32_t rest = forced_at(next); rest != 0; rest &= rest - 1) {
      const int cell = __builtin_ctz(rest);
      const uint32_t slope = plan_.lattice.steps[next][cell] % modulus;
      add(tests.rising, form_of(cell), slope == 1);
      add(tests.falling, subtract(31, form_of(cell)), slope == modulus - 1);
    }
  }

  void add_pairs(uint32_t open, uint32_t filtered, Tests& tests) const {
    uint32_t short_lines = 0;
    for (uint32_t line = 0; line < most_lines; ++line) {
      const uint32_t cells = shape_.lines[line];
      short_lines |= uint32_t{__builtin_popcount(cells & open) == 2} << line &
                     uint32_t{(cells & filtered) == 0} << line;
    }
    if (__builtin_popcount(open) > 25) return;
    for (; short_lines != 0; short_lines &= short_lines - 1) {
      const uint32_t cells = shape_.lines[__builtin_ctz(short_lines)] & open;
      const Form both = sum(form_of(__builtin_ctz(cells)), form_of(31 - __builtin_clz(cells)));
      add(tests.pairs, subtract(31, both));
    }
  }

  Form form_of(uint32_t cell) const {
    Form form{plan_.lattice.base[cell], {}};
    for (uint32_t word = 0; word < most_words; ++word) {
      form.weights[word] = weights_[2 * word][cell] | uint32_t{weights_[2 * word + 1][cell]} << 16;
    }
    return form;
  }

  static void add(Forms& forms, const Form& form, bool wanted = true) {
    forms.forms[forms.count] = form;
    forms.count += wanted;
  }

  static Form sum(Form form, const Form& other) {
    form.constant += other.constant;
    for (uint32_t word = 0; word < most_words; ++word) form.weights[word] += other.weights[word];
    return form;
  }

  static Form subtract(uint32_t from, Form form) {
    form.constant = from - form.constant;
    for (uint32_t& weights : form.weights) weights = (0x80808080 - weights) & 0x3f3f3f3f;
    return form;
  }

  const Shape& shape_;
  const Plan& plan_;
  Cells weights_[2 * most_words]{};  // two levels' steps in each lane
};

}  // namespace bitmask
