#pragma once

// A good puzzle takes far longer to make than to solve, so cases are variations on a bank of them.
// Each seed has a bank of its own, whose puzzles are made when they are first drawn.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scramblers/sudoku/generator.hpp"

namespace pb::sudoku {

enum class Solutions : std::uint8_t { none, one, several };

struct Drawn {
  Cells givens;
  Solutions solutions;
};

// Banks of different grades have different puzzles.
enum class Grade : std::uint8_t { easy, medium, hard, very_hard };

struct Recipe {
  LayoutPtr layout;
  Grade grade = Grade::medium;

  // Gives `litter` puzzles with one solution each, or none if it found no way to fill the layout.
  std::function<std::vector<Puzzle>(Random&)> make;
  std::uint32_t litter = 1;
};

// A puzzle and its variations.
class Original {
 public:
  Original(LayoutPtr layout, Puzzle puzzle);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }

  // A disguised puzzle in which `hints` per cent of the empty squares are given too. It has one
  // solution if it allows no other number.
  Drawn varied(Solutions wanted, std::uint32_t hints, Random& random) const;

 private:
  LayoutPtr layout_;
  Puzzle puzzle_;
  std::vector<Group> swaps_;  // two glyphs can change places in each, were it not for few givens
};

class Bank {
 public:
  Bank(Recipe recipe, std::uint32_t practice_puzzles);

  [[nodiscard]] const LayoutPtr& layout() const { return recipe_.layout; }

  // The two below need this.
  bool can_be_filled() { return !litter(std::nullopt, 0).empty(); }

  const Original& of_seed(std::uint64_t seed, std::uint32_t number) { return at(seed, number); }

  // One of a few that are the same in every run and in no seed's bank, for cases that are not
  // timed.
  const Original& for_practice(Random& random) {
    return at(std::nullopt, random.below(practice_puzzles_));
  }

 private:
  using Seed = std::optional<std::uint64_t>;  // nothing for practice

  const std::vector<Original>& litter(Seed seed, std::uint32_t number);
  const Original& at(Seed seed, std::uint32_t number);

  Recipe recipe_;
  std::uint32_t practice_puzzles_;
  std::map<std::pair<Seed, std::uint32_t>, std::vector<Original>> litters_;
};

}  // namespace pb::sudoku
