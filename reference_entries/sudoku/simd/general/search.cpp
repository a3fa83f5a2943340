#include "search.hpp"

#include <algorithm>
#include <bit>

namespace general {
namespace {

constexpr uint64_t conflicts_per_restart = 100;
constexpr size_t first_clause_limit = 2000;
constexpr size_t clause_limit_step = 200;

// Luby's sequence, from term 1: 1, 1, 2, 1, 1, 2, 4, 1, ...
uint64_t luby(uint64_t term) {
  while (!std::has_single_bit(term + 1)) term -= std::bit_floor(term) - 1;
  return (term + 1) / 2;
}

}  // namespace

bool Search::find_first(const Formula& formula) {
  clauses_.reset(formula.variables);
  learner_.reset(formula.variables);
  reversed_.clear();
  visited_ = 0;
  has_struggled_ = false;
  conflicts_ = all_conflicts_ = restarts_ = 0;
  clause_limit_ = first_clause_limit;
  if (!trail_.reset(formula)) return false;
  chooser_.reset(formula.variables);
  return find(0);
}

bool Search::find_next(uint32_t slack) {
  // Where solutions are dense, old conflicts are a poor guide.
  if (!has_struggled_) chooser_.forget();
  has_struggled_ = false;
  return reverse_guess() && find(slack);
}

bool Search::find(uint32_t slack) {
  while (true) {
    const Conflict conflict = propagate();
    if (conflict.empty()) {
      if (slack > 0 && trail_.unsatisfied_leading_rules() <= slack) return true;
      restart_and_prune();
      const Literal literal = chooser_.choose(trail_);
      if (literal == no_literal) return true;
      trail_.guess(literal);
    } else if (trail_.level() > floor()) {
      ++conflicts_;
      ++all_conflicts_;
      has_struggled_ = true;
      const Lesson lesson = learner_.learn(conflict);
      go_back(std::max(lesson.level, floor()));
      clauses_.add(lesson.clause, lesson.glue, trail_);
    } else if (!reverse_guess()) {
      return false;
    }
  }
}

// The rules are the cheaper, so the clauses wait until those have nothing more to say.
Conflict Search::propagate() {
  while (true) {
    if (const Conflict conflict = trail_.propagate(); !conflict.empty()) return conflict;
    const uint32_t size = trail_.size();
    while (trail_.size() == size) {
      if (visited_ == size) return {};
      const Conflict conflict = clauses_.propagate(negation(trail_[visited_++]), trail_);
      if (!conflict.empty()) return conflict;
    }
  }
}

void Search::go_back(uint32_t level) {
  trail_.go_back(level);
  visited_ = std::min(visited_, trail_.size());
}

// Returns false if every guess has been reversed already.
bool Search::reverse_guess() {
  uint32_t level = trail_.level();
  for (; level > 0 && level == floor(); --level) reversed_.pop_back();
  if (level == 0) return false;
  const Literal literal = trail_.guess_at(level);
  go_back(level - 1);
  trail_.guess(negation(literal));
  reversed_.push_back(level);
  return true;
}

void Search::restart_and_prune() {
  // A deep search is dear to repeat, so it gets longer.
  const uint64_t unit = std::max<uint64_t>(conflicts_per_restart, trail_.level() / 3);
  if (conflicts_ >= unit * luby(restarts_ + 1)) {
    conflicts_ = 0;
    ++restarts_;
    go_back(floor());
  }
  if (clauses_.size() > clause_limit_) {
    clauses_.prune(trail_);
    clause_limit_ = std::max(clause_limit_, clauses_.size()) + clause_limit_step;
  }
}

}  // namespace general
