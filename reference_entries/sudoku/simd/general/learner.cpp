#include "learner.hpp"

#include <algorithm>

namespace general {

void Learner::reset(uint32_t variables) {
  is_met_.assign(variables, 0);
  in_clause_.assign(variables + size_t{1}, 0);
  met_.clear();
}

// The false literals that set this one's variable, perhaps among them a literal of that variable.
inline std::span<const Literal> Learner::causes_of(Literal literal, Literal& single) const {
  const Reason reason = trail_.reason_of(literal);
  if (reason.kind() == Reason::last_in_rule) return trail_.rule(reason.index());
  if (reason.kind() == Reason::last_in_clause) return clauses_[reason.index()];
  single = negation(reason.index());
  return {&single, 1};
}

// Replaces the last level's literals by their causes, latest first, until only one is left.
void Learner::trace(Conflict conflict) {
  clause_.assign(1, no_literal);
  const uint32_t last_level = trail_.level();
  uint32_t place = trail_.size(), pending = 0;
  Literal single = no_literal;
  for (auto causes = conflict;; causes = causes_of(trail_[place], single)) {
    for (const Literal cause : causes) {
      if (is_settled(cause)) continue;
      is_met_[variable_of(cause)] = 1;
      met_.push_back(cause);
      chooser_.blame(cause);
      if (trail_.level_of(cause) == last_level) {
        ++pending;
      } else {
        clause_.push_back(cause);
      }
    }
    --place;
    while (is_met_[variable_of(trail_[place])] == 0) --place;
    if (--pending == 0) break;
  }
  clause_[0] = negation(trail_[place]);
}

// Whether all the literal's causes are in the clause too. Looking further back does not pay.
bool Learner::is_redundant(Literal literal) const {
  if (trail_.reason_of(literal).kind() == Reason::none) return false;
  Literal single = no_literal;
  return std::ranges::all_of(causes_of(literal, single),
                             [&](Literal cause) { return is_settled(cause); });
}

Lesson Learner::learn(Conflict conflict) {
  trace(conflict);
  uint32_t glue = 0;
  for (const Literal literal : std::span(clause_).subspan(1)) {
    glue += in_clause_[trail_.level_of(literal)] == 0;
    in_clause_[trail_.level_of(literal)] = 1;
  }
  const auto redundant = [&](Literal literal) { return is_redundant(literal); };
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), redundant), clause_.end());
  for (const Literal literal : met_) {
    is_met_[variable_of(literal)] = 0;
    in_clause_[trail_.level_of(literal)] = 0;
  }
  met_.clear();
  chooser_.fade();

  if (clause_.size() == 1) return {clause_, glue, 0};
  const auto level_of = [&](Literal literal) { return trail_.level_of(literal); };
  std::iter_swap(clause_.begin() + 1,
                 std::ranges::max_element(clause_.begin() + 1, clause_.end(), {}, level_of));
  return {clause_, glue, level_of(clause_[1])};
}

}  // namespace general
