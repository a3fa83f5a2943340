#pragma once

// Places, from the samples alone.

#include <boost/dynamic_bitset.hpp>
#include <span>

#include "record/pairing.hpp"

namespace pb {

// The chance of error allowed to each pair, so that a board of `entries` has 5% in all.
double pair_alpha(std::size_t entries);

// The fewest rounds that can tell two of so many entries apart.
std::uint32_t fewest_rounds(std::size_t entries, Stopping stopping);

// What the rounds show of each pair of some entries.
//
// One leads another if it beats it by the margin in enough rounds, and its total is better too, so
// that being fast between rare stalls wins nothing. It never leads one beside which the board shows
// a better figure. It also leads all that those lead, so not every pair has to meet.
class Standings {
 public:
  // The board says how they are compared. The chance of error is shared as among `rivals` entries,
  // or as among these.
  Standings(std::vector<const EntryResult*> entries, const Board& board, std::size_t rivals = 0);

  // Takes in the new samples of these entries.
  void update(std::span<const std::size_t> changed);

  [[nodiscard]] bool leads(std::size_t a, std::size_t b) const { return leads_[a][b]; }

  // Neither leads, and they have not been shown to lie within the margin of each other.
  [[nodiscard]] bool is_open(std::size_t a, std::size_t b) const {
    return a != b && !leads(a, b) && !leads(b, a) && !level_[a][b];
  }

  // Whether the rounds pin down their ratio even roughly. If not, a tie says nothing of them.
  [[nodiscard]] bool is_tested(std::size_t a, std::size_t b) const;

  // From 1 + (those that lead it) to N - (those that it leads). Ties do not chain: A can lead C
  // while B ties with both.
  [[nodiscard]] Rank rank(std::size_t entry) const;
  [[nodiscard]] std::optional<Tie> tie(std::size_t entry) const;

 private:
  using Relation = std::vector<boost::dynamic_bitset<>>;

  struct Tests {
    SignTest lead;
    SignTest level;
  };

  [[nodiscard]] bool has_fixed_rounds(std::size_t a, std::size_t b) const;
  [[nodiscard]] Pairing paired(std::size_t a, std::size_t b) const;
  [[nodiscard]] bool has_few_restarts(std::size_t a, std::size_t b) const;
  [[nodiscard]] double margin(std::size_t a, std::size_t b) const;
  void compare(std::size_t a, std::size_t b);

  std::vector<const EntryResult*> entries_;
  Measure measure_;
  std::uint32_t fixed_rounds_;
  Tests fixed_;
  Tests at_any_time_;
  Relation beats_;  // on the pair's own rounds
  Relation leads_;
  Relation level_;
};

}  // namespace pb
