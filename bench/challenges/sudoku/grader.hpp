#pragma once

// How hard a puzzle is for a good solver: one that guesses only when naked singles, hidden singles
// and locked candidates run out. The referee knows no locked candidates, so what is hard for it can
// be easy for an entry.

#include "scramblers/random.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

class Grader {
 public:
  // What it guesses about. Every group of the layout is full.
  enum class Habit : std::uint8_t { squares, squares_and_glyphs };
  Grader(const Layout& layout, Habit habit);

  // The guesses that it takes to find every solution, with each chosen by chance among the best.
  std::uint64_t guesses(const Cells& givens, Random& random) const;

 private:
  // By square: bit g - 1 is set if it may have glyph g.
  using Masks = std::vector<std::uint64_t>;

  // Two groups that have several squares in common.
  struct Overlap {
    Group shared;
    Group first_only;
    Group second_only;
  };

  struct Guess {
    std::uint32_t square;
    std::uint64_t glyph;  // one bit
  };

  bool take_singles(Masks& masks) const;
  void take_locked_candidates(Masks& masks) const;
  [[nodiscard]] std::vector<Guess> best_guesses(const Masks& masks) const;
  std::uint64_t search(Masks masks, Random& random) const;

  const Layout& layout_;
  Habit habit_;
  std::uint64_t all_glyphs_;
  std::vector<Overlap> overlaps_;
};

}  // namespace pb::sudoku
