#pragma once

// The candidates of a 9x9 grid, as bits. Breeding solves many thousands of puzzles in a run, and
// the referee's general search is too slow for that. It shares no code with the built-in entries.

#include <array>
#include <cstdint>
#include <functional>

#include "scramblers/random.hpp"
#include "scramblers/sudoku/layout.hpp"

namespace pb::sudoku {

class Bitboard {
 public:
  // Lane b has the 27 squares of band b, in reading order. The fourth lane is empty.
  using Squares = std::uint32_t __attribute__((vector_size(16)));

  explicit Bitboard(const Cells& givens);

  void strike(std::uint32_t square, std::uint32_t glyph);

  // Takes singles and locked candidates until they run out. False if that shows a contradiction.
  bool deduce();

  // These three are for after `deduce`.
  [[nodiscard]] int candidates() const;
  [[nodiscard]] int two_way_choices() const;  // of a square's glyph, or a glyph's place in a group
  [[nodiscard]] Cells solution() const;       // if every square has one candidate

  // Visits each solution until `visit` returns false, and returns the number of guesses. Each guess
  // is a two-way choice of either kind, picked by chance, if there is one.
  std::uint32_t search(Random& random, const std::function<bool(const Bitboard&)>& visit) const;

 private:
  void place(std::uint32_t square, std::uint32_t glyph);

  std::array<Squares, 9> places_{};  // by glyph, less one
};

}  // namespace pb::sudoku
