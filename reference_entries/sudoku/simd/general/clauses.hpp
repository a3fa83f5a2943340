// The clauses that the search has learned. At least one literal of each is true.
//
// A clause is looked at only when one of its first two literals, which it watches, becomes false.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "buffer.hpp"
#include "formula.hpp"
#include "trail.hpp"

namespace general {

class Clauses {
 public:
  void reset(uint32_t variables);

  // Sets the first literal, for which the others, all false, become the reason. The second must be
  // of the highest level among them. `glue` is how many levels they span, and the lower it is, the
  // longer the clause is kept: up to 2, for ever.
  void add(std::span<const Literal> literals, uint32_t glue, Trail& trail);

  // Visits the clauses that watch a literal that has become false.
  Conflict propagate(Literal literal, Trail& trail) {
    return list_of_[literal] == 0 ? Conflict{} : visit(literal, trail);
  }

  // Drops the worse half, except for those that are reasons.
  void prune(Trail& trail);

  size_t size() const { return count_; }
  std::span<const Literal> operator[](uint32_t clause) const {
    return {&words_[clause + header], words_[clause]};
  }

 private:
  // A clause is its size, its glue and then its literals, and is known by where it starts.
  static constexpr uint32_t header = 2;

  struct Watch {
    uint32_t clause;
    Literal other;  // one of its literals: while that is true, the clause need not be read
  };

  void watch(Literal literal, Watch entry);
  void watch_clause(uint32_t clause);
  Conflict visit(Literal literal, Trail& trail);

  std::vector<uint32_t> words_;
  size_t count_ = 0;
  Buffer<uint32_t> list_of_;  // by literal, with 0 for none: few literals are ever watched
  std::vector<std::vector<Watch>> lists_;
  uint32_t lists_used_ = 0;
};

}  // namespace general
