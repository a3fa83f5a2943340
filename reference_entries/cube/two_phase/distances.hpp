// The distances to a phase's goal, for the cases that are near it.
//
// About one case in sixteen is near. Leaving out the rest makes the table a fifth of the size and
// ten times as quick to fill, and it prunes almost as well.
#pragma once

#include <bit>
#include <utility>

#include "face_turns.hpp"

namespace two_phase {

// Mostly just one turn leads closer to the goal, or else only turns on one axis do.
inline constexpr auto hints = [] {
  std::array<TurnSet, face_turn_count + 4> all{};
  for (int turn = 0; turn < face_turn_count; ++turn) all[turn] = 1U << turn;
  for (int axis = 0; axis < 3; ++axis) all[face_turn_count + axis] = 077U << 6 * axis;
  all.back() = all_turns;
  return all;
}();

// A distance, and the first of the hints that has every turn that leads closer.
using Cell = std::uint8_t;

constexpr int distance_in(Cell cell) { return cell / static_cast<int>(hints.size()); }
constexpr TurnSet hint_in(Cell cell) { return hints[cell % hints.size()]; }

constexpr Cell cell_for(int distance, TurnSet closer) {
  std::size_t hint = 0;
  while ((closer & ~hints[hint]) != 0) ++hint;
  return static_cast<Cell>(distance * hints.size() + hint);
}

// Of `Size` cases, `Near` are less than `Far` from the goal.
template <std::uint32_t Size, std::uint32_t Near, int Far>
class Distances {
 public:
  static constexpr int far = Far;

  // Forty cases have a bit each in a word, above the number of near cases before them.
  using Word = std::uint64_t;

  [[nodiscard]] const Word* word_of(std::uint32_t index) const {
    return &words_[index / in_a_word];
  }

  static bool is_near(Word word, std::uint32_t index) { return (word >> bit_of(index) & 1) != 0; }

  // For a near case.
  [[nodiscard]] const Cell* cell_of(Word word, std::uint32_t index) const {
    const Word before = word & ((Word{1} << bit_of(index)) - 1);
    return &cells_[(word & count_mask) + std::popcount(before >> count_bits)];
  }

  [[nodiscard]] int distance(std::uint32_t index) const {
    const Word word = *word_of(index);
    return is_near(word, index) ? distance_in(*cell_of(word, index)) : Far;
  }

  // A table is made by adding all the near cases, counting them, and setting their cells.
  void add(std::uint32_t index) { words_[index / in_a_word] |= Word{1} << bit_of(index); }

  // Returns whether they are as many as they should be.
  [[nodiscard]] bool count() {
    Word near = 0;
    for (Word& word : words_) near += std::popcount(std::exchange(word, word | near));
    return near == Near;
  }

  void set(std::uint32_t index, Cell cell) {
    cells_[cell_of(*word_of(index), index) - cells_.data()] = cell;
  }

 private:
  static constexpr std::uint32_t count_bits = 24;
  static constexpr std::uint32_t in_a_word = 64 - count_bits;
  static constexpr Word count_mask = (Word{1} << count_bits) - 1;
  static_assert(Near <= count_mask && Far * hints.size() < 256);

  static constexpr std::uint32_t bit_of(std::uint32_t index) {
    return count_bits + index % in_a_word;
  }

  std::array<Word, (Size + in_a_word - 1) / in_a_word> words_;
  std::array<Cell, Near> cells_;
};

}  // namespace two_phase
