#include "chooser.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace general {
namespace {

// The increment grows by a fraction with each conflict. Once it has grown by `scale`, all weights
// are divided by that, and the suspects that fall to 0 are dropped.
constexpr uint32_t first_increment = 256;
constexpr uint32_t growth_divisor = 40;
constexpr uint32_t scale = 16;

// Only suspects with this share of the greatest weight have their tension looked up.
constexpr uint32_t shortlist_percent = 50;

// How many of the tightest rules are compared. The early guesses matter most, and get the most.
constexpr size_t widest_sample = 512;
constexpr size_t narrowest_sample = 16;

}  // namespace

void Chooser::reset(uint32_t variables) {
  open_.make_room(variables);
  suspects_.clear();
  place_of_.assign(variables, absent);
  increment_ = first_increment;
}

void Chooser::fade() {
  increment_ += increment_ / growth_divisor;
  if (increment_ < first_increment * scale) return;
  increment_ /= scale;
  uint32_t kept = 0;
  for (Suspect suspect : suspects_) {
    suspect.weight /= scale;
    place_of_[variable_of(suspect.literal)] = suspect.weight > 0 ? kept : absent;
    if (suspect.weight > 0) suspects_[kept++] = suspect;
  }
  suspects_.resize(kept);
}

void Chooser::forget() {
  for (const Suspect suspect : suspects_) place_of_[variable_of(suspect.literal)] = absent;
  suspects_.clear();
}

void Chooser::consider_suspects(const Trail& trail, Best& best) {
  uint32_t heaviest = 0;
  Suspect* end = open_.data();
  for (const Suspect suspect : suspects_) {
    const uint32_t is_open = !trail.is_set(suspect.literal);
    *end = suspect;
    end += is_open;
    heaviest = std::max(heaviest, suspect.weight * is_open);
  }
  const uint32_t enough = heaviest * shortlist_percent / 100;
  for (const Suspect suspect : std::span(open_.data(), end)) {
    if (suspect.weight >= enough) best.consider(suspect.literal, suspect.weight, trail);
  }
}

Literal Chooser::choose(const Trail& trail) {
  if (trail.is_complete()) return no_literal;
  Best best;
  consider_suspects(trail, best);
  if (best.literal != no_literal) return best.literal;

  std::array<uint32_t, widest_sample> rules;
  const size_t depth = trail.level() + size_t{1};
  const size_t sample = std::max(widest_sample / (depth * depth), narrowest_sample);
  for (const uint32_t rule : trail.tightest_rules(std::span(rules).first(sample))) {
    for (const Literal literal : trail.rule(rule)) {
      if (!trail.is_set(literal)) best.consider(literal, 1, trail);
    }
  }
  return best.literal;
}

}  // namespace general
