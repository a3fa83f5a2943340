// Draws a lesson from a conflict: a clause that would have forced a literal at an earlier level.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "buffer.hpp"
#include "chooser.hpp"
#include "clauses.hpp"
#include "formula.hpp"
#include "trail.hpp"

namespace general {

struct Lesson {
  std::span<const Literal> clause;  // in the order that Clauses::add wants
  uint32_t glue;
  uint32_t level;  // the lowest at which it forces its first literal
};

class Learner {
 public:
  Learner(const Trail& trail, const Clauses& clauses, Chooser& chooser)
      : trail_(trail), clauses_(clauses), chooser_(chooser) {}

  void reset(uint32_t variables);

  // The conflict must involve the trail's last level, and that must be above 0. Blames each
  // variable that it meets.
  Lesson learn(Conflict conflict);

 private:
  // Whether the literal needs no more explaining.
  bool is_settled(Literal literal) const {
    return (is_met_[variable_of(literal)] | uint8_t{trail_.level_of(literal) == 0}) != 0;
  }

  std::span<const Literal> causes_of(Literal literal, Literal& single) const;
  void trace(Conflict conflict);
  bool is_redundant(Literal literal) const;

  const Trail& trail_;
  const Clauses& clauses_;
  Chooser& chooser_;
  std::vector<Literal> clause_;
  Buffer<uint8_t> is_met_;  // by variable
  std::vector<Literal> met_;
  Buffer<uint8_t> in_clause_;  // by level
};

}  // namespace general
