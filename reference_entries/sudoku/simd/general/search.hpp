// Lists a formula's solutions by conflict-driven clause learning.
//
// After a solution it reverses its latest guess, as plain backtracking does. It never jumps back or
// restarts past a reversed guess, since the solutions on the other side have been counted. So it
// needs no clauses to rule them out.
#pragma once

#include <cstdint>
#include <vector>

#include "chooser.hpp"
#include "clauses.hpp"
#include "formula.hpp"
#include "learner.hpp"
#include "trail.hpp"

namespace general {

class Search {
 public:
  // Each returns false if there are no more solutions, and otherwise leaves one on the trail.
  // With slack, it stops as soon as only so many leading rules are unsatisfied. The caller then
  // lists the solutions below that point, or else calls go_deeper().
  bool find_first(const Formula& formula);
  bool find_next(uint32_t slack);

  // Goes on from a trail that is not complete, to its first solution or else the next one.
  bool go_deeper() { return find(0); }

  const Trail& trail() const { return trail_; }
  uint64_t conflicts() const { return all_conflicts_; }

 private:
  bool find(uint32_t slack);
  Conflict propagate();
  void go_back(uint32_t level);
  bool reverse_guess();
  void restart_and_prune();
  uint32_t floor() const { return reversed_.empty() ? 0 : reversed_.back(); }

  Trail trail_;
  Clauses clauses_;
  Chooser chooser_;
  Learner learner_{trail_, clauses_, chooser_};
  uint32_t visited_ = 0;            // the clauses have seen so much of the trail
  std::vector<uint32_t> reversed_;  // levels, in rising order
  uint64_t conflicts_ = 0;          // since the last restart
  bool has_struggled_ = false;      // since the last solution
  uint64_t all_conflicts_ = 0;
  uint64_t restarts_ = 0;
  size_t clause_limit_ = 0;
};

}  // namespace general
