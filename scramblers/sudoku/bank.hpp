#pragma once

// A good puzzle takes far longer to make than to solve, so cases are variations on a bank of them.

#include <map>
#include <string_view>

#include "scramblers/sudoku/generator.hpp"

namespace pb::sudoku {

enum class Solutions : std::uint8_t { none, one, several };

struct Drawn {
  Cells givens;
  Solutions solutions;
};

class Bank {
 public:
  // Its puzzles are dug when they are first drawn, and are the same in every run.
  Bank(LayoutPtr layout, std::uint32_t size);

  // `text` has puzzles with one solution each: a dot or a digit of base 36 for each square.
  Bank(LayoutPtr layout, std::string_view text);

  [[nodiscard]] const LayoutPtr& layout() const { return layout_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  // The two below need this.
  bool can_be_filled() { return holding(0) != nullptr; }

  const Puzzle& puzzle(std::uint32_t index) { return holding(index)->puzzle; }

  // A disguised puzzle in which `hints` per cent of the empty squares are given too. It has one
  // solution if it allows no other number.
  Drawn draw(Solutions wanted, std::uint32_t hints, Random& random);

 private:
  struct Holding {
    Puzzle puzzle;
    std::vector<Group> swaps;  // two glyphs can change places in each, were it not for few givens
  };

  const Holding* holding(std::uint32_t index);

  LayoutPtr layout_;
  std::uint32_t size_;
  Cells stored_;
  std::map<std::uint32_t, Holding> holdings_;
};

// The banks that take too long to make in a run. `sudoku-bank` prints stored.cpp.
namespace stored {
extern const std::string_view classic_medium;
extern const std::string_view classic_hard;
extern const std::string_view classic_very_hard;
extern const std::string_view hexadoku_medium;
extern const std::string_view hexadoku_hard;
extern const std::string_view hexamurai_medium;
extern const std::string_view hexamurai_hard;
}  // namespace stored

}  // namespace pb::sudoku
