// Picks the next guess.
//
// Each conflict adds weight to the variables that led to it, so the search stays with the hard part
// of a puzzle. Among the heaviest it prefers one whose rules are nearly forced, since either value
// of that has many consequences. With no weights to go by, it looks in the tightest rules.
#pragma once

#include <cstdint>
#include <vector>

#include "buffer.hpp"
#include "formula.hpp"
#include "trail.hpp"

namespace general {

class Chooser {
 public:
  void reset(uint32_t variables);

  void blame(Literal literal) {
    uint32_t& place = place_of_[variable_of(literal)];
    if (place == absent) {
      place = static_cast<uint32_t>(suspects_.size());
      suspects_.push_back({literal_of(variable_of(literal)), 0});
    }
    suspects_[place].weight += increment_;
  }

  // Makes all blame so far count for less than what is to come.
  void fade();
  void forget();

  // Returns no_literal if every rule is satisfied.
  Literal choose(const Trail& trail);

 private:
  static constexpr uint32_t absent = UINT32_MAX;

  struct Suspect {
    Literal literal;
    uint32_t weight;
  };

  struct Best {
    Literal literal = no_literal;
    uint64_t score = 0;

    void consider(Literal other, uint64_t weight, const Trail& trail) {
      const uint64_t tension = trail.tension(other), other_score = weight * tension * tension;
      if (other_score > score) *this = {other, other_score};
    }
  };

  void consider_suspects(const Trail& trail, Best& best);

  // Only variables with some weight left, so a choice stays cheap however large the formula is.
  std::vector<Suspect> suspects_;
  Buffer<Suspect> open_;       // those that are not set
  Buffer<uint32_t> place_of_;  // by variable
  uint32_t increment_ = 0;
};

}  // namespace general
