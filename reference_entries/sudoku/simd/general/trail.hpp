// The literals that are true, in order and with their reasons, and what the rules make of them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "buffer.hpp"
#include "formula.hpp"

namespace general {

// Why a literal is true.
class Reason {
 public:
  enum Kind : uint32_t {
    last_in_rule,    // the index is a rule, whose other literals are false
    rival,           // the index is a true literal, in a rule with this one's negation
    last_in_clause,  // the index is a clause, whose other literals are false
    none,
  };

  Reason() = default;
  constexpr Reason(Kind kind, uint32_t index = 0) : bits_(index << 2 | kind) {}

  Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  uint32_t index() const { return bits_ >> 2; }
  bool operator==(const Reason&) const = default;

 private:
  uint32_t bits_;
};

// Literals that are all false, though one must be true. Empty if there is no conflict.
using Conflict = std::span<const Literal>;

class Trail {
 public:
  // Returns false if the shortest rules already have no solution.
  bool reset(const Formula& formula);

  bool is_true(Literal literal) const { return truth_[literal] != 0; }
  bool is_false(Literal literal) const { return is_true(negation(literal)); }
  bool is_set(Literal literal) const { return (truth_[literal] | truth_[negation(literal)]) != 0; }
  uint32_t level_of(Literal literal) const { return origins_[variable_of(literal)].level; }
  Reason reason_of(Literal literal) const { return origins_[variable_of(literal)].reason; }

  uint32_t size() const { return size_; }
  bool is_complete() const { return size_ == formula_->variables; }
  Literal operator[](uint32_t place) const { return literals_[place]; }
  // Level 0 has no guess. Each other level starts with one.
  uint32_t level() const { return static_cast<uint32_t>(levels_.size()); }
  Literal guess_at(uint32_t level) const { return literals_[levels_[level - 1].size]; }
  std::span<const Literal> rule(uint32_t index) const { return formula_->rules[index]; }

  void set(Literal literal, Reason reason) {
    truth_[literal] = 1;
    origins_[variable_of(literal)] = {level(), reason};
    reasons_[size_] = reason;
    literals_[size_++] = literal;
  }

  // The trail must be fully propagated.
  void change_reason(Literal literal, Reason reason) {
    origins_[variable_of(literal)].reason = reason;
  }

  // Everything must have been propagated.
  void guess(Literal literal) {
    levels_.push_back({size_, logged_});
    set(literal, Reason::none);
  }

  Conflict propagate();
  void go_back(uint32_t level);

  // For a variable that is not set: the nearer its rules are to forcing a literal, the higher.
  uint32_t tension(Literal literal) const;

  uint32_t unsatisfied_leading_rules() const;

  // Fills `rules` with the first of the unsatisfied leading rules that have the fewest literals
  // left. Returns the part that it filled, which is empty if all are satisfied.
  std::span<uint32_t> tightest_rules(std::span<uint32_t> rules) const;

 private:
  struct Origin {
    uint32_t level;
    Reason reason;
  };

  struct Level {
    uint32_t size;
    uint32_t logged;
  };

  void log_new_literals();
  uint32_t update_states(uint32_t from);
  void set_proposals(uint32_t count);
  Conflict two_true(uint32_t index);

  const Formula* formula_ = nullptr;
  Lists occurrences_;       // by variable: twice a rule's number, plus 1 if it has the negation
  Buffer<uint8_t> states_;  // by rule
  Buffer<uint8_t> truth_;   // by literal
  Buffer<Origin> origins_;  // by variable

  Buffer<Literal> literals_;
  Buffer<Reason> reasons_;  // parallel to literals_, until they reach origins_
  uint32_t size_ = 0;
  uint32_t propagated_ = 0;
  std::vector<Level> levels_;
  Buffer<uint32_t> log_;  // events: twice a rule's number, plus 1 if its literal became false
  uint32_t logged_ = 0;

  // These last for one wave.
  Buffer<Literal> causes_;   // parallel to its part of the log
  Buffer<uint32_t> urgent_;  // twice a place in that part, plus 1 for a second true literal
  Buffer<Literal> proposals_;
  Buffer<Reason> proposal_reasons_;
  std::array<Literal, 2> pair_{};
};

}  // namespace general
