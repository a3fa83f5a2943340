#include "scramblers/sudoku/difficulty.hpp"

#include <algorithm>
#include <bit>

#include "scramblers/exact-cover/instance.hpp"

namespace pb::sudoku {
namespace {

// Solves as a person does, with no guess.
class Reasoner {
 public:
  Reasoner(const Layout& layout, const Cells& givens)
      : layout_(layout), marks_(candidates(layout, givens)) {
    for (std::uint32_t square = 0; square < layout.squares(); ++square) {
      if (givens[square] != 0) marks_[square] = 0;
      if (givens[square] == 0) ++open_;
    }
  }

  bool solves_with(Difficulty most) {
    const auto in_each_group = [&](void (Reasoner::*rule)(Squares)) {
      const std::size_t before = changes_;
      for (std::uint32_t group = 0; group < layout_.groups() && open_ > 0; ++group)
        (this->*rule)(layout_.group(group));
      return changes_ != before;
    };
    while (in_each_group(&Reasoner::take_singles) ||
           (most >= Difficulty::hard &&
            (in_each_group(&Reasoner::take_locked) || in_each_group(&Reasoner::take_pairs)))) {
    }
    return open_ == 0;
  }

 private:
  using Squares = std::span<const std::uint32_t>;
  using Glyphs = std::uint64_t;

  // Only such a group must have every glyph.
  [[nodiscard]] bool is_full(Squares group) const { return group.size() == layout_.glyphs(); }

  void strike(std::uint32_t square, Glyphs glyphs) {
    if ((marks_[square] & glyphs) != 0) ++changes_;
    marks_[square] &= ~glyphs;
  }

  void place(std::uint32_t square, Glyphs glyph) {
    strike(square, ~Glyphs{0});
    --open_;
    for (const std::uint32_t group : layout_.groups_of(square)) {
      for (const std::uint32_t other : layout_.group(group)) marks_[other] &= ~glyph;
    }
  }

  void take_singles(Squares group) {
    Glyphs once = 0;
    Glyphs twice = 0;
    for (const std::uint32_t square : group) {
      twice |= once & marks_[square];
      once |= marks_[square];
    }
    for (const std::uint32_t square : group) {
      const Glyphs only_here = is_full(group) ? marks_[square] & ~twice : 0;
      const Glyphs left = only_here != 0 ? only_here : marks_[square];
      if (std::has_single_bit(left)) place(square, left);
    }
  }

  // A glyph whose places in this group all lie in another can be nowhere else in that one.
  void take_locked(Squares group) {
    if (!is_full(group)) return;
    for (const std::uint32_t first : group) {
      if (marks_[first] == 0) continue;
      for (const std::uint32_t other : layout_.groups_of(first)) {
        Glyphs locked = marks_[first];
        for (const std::uint32_t square : group) {
          if (std::ranges::count(layout_.groups_of(square), other) == 0) locked &= ~marks_[square];
        }
        if (locked == 0) continue;
        for (const std::uint32_t square : layout_.group(other)) {
          if (std::ranges::count(group, square) == 0) strike(square, locked);
        }
      }
    }
  }

  // Two squares that have just two glyphs, or two glyphs that have just those squares.
  void take_pairs(Squares group) {
    for (const std::uint32_t a : group) {
      for (const std::uint32_t b : group) {
        if (a >= b || std::popcount(marks_[a] & marks_[b]) < 2) continue;
        const Glyphs both = marks_[a] | marks_[b];
        Glyphs only_here = both;
        for (const std::uint32_t square : group) {
          if (square == a || square == b) continue;
          if (std::popcount(both) == 2) strike(square, both);
          only_here &= ~marks_[square];
        }
        if (!is_full(group) || std::popcount(only_here) != 2) continue;
        strike(a, ~only_here);
        strike(b, ~only_here);
      }
    }
  }

  const Layout& layout_;
  std::vector<Glyphs> marks_;  // none for a square that is filled
  std::size_t open_ = 0;
  std::size_t changes_ = 0;
};

// What reasoning solves has one solution, so this needs no search.
Puzzle dug_by_reasoning(const Layout& layout, const Cells& solution, Difficulty difficulty,
                        Random& random) {
  Cells givens = solution;
  std::uint32_t to_empty = layout.squares() * (difficulty == Difficulty::easy ? 54 : 100) / 100;
  for (const std::uint32_t square : exact_cover::permutation(layout.squares(), random)) {
    if (to_empty == 0) break;
    givens[square] = 0;
    if (Reasoner(layout, givens).solves_with(difficulty)) {
      --to_empty;
    } else {
      givens[square] = solution[square];
    }
  }
  return {std::move(givens), solution};
}

}  // namespace

Difficulty reasoning_for(const Layout& layout, const Cells& givens) {
  Reasoner reasoner(layout, givens);
  if (reasoner.solves_with(Difficulty::medium)) return Difficulty::medium;
  return reasoner.solves_with(Difficulty::hard) ? Difficulty::hard : Difficulty::expert;
}

std::optional<Puzzle> puzzle_of(const Layout& layout, Difficulty difficulty, std::uint64_t steps,
                                Random& random) {
  // The smaller the layout, the rarer its hard puzzles, and the quicker each try.
  const std::uint32_t tries = 3 + 4'000'000 / (layout.squares() * layout.squares() + 1000);
  for (std::uint32_t i = 0; i < tries; ++i) {
    const std::optional<Cells> solution = random_solution(layout, random);
    if (!solution) break;
    Puzzle puzzle = difficulty == Difficulty::expert
                        ? dug(layout, *solution, steps, layout.squares(), random)
                        : dug_by_reasoning(layout, *solution, difficulty, random);
    if (difficulty < Difficulty::hard || reasoning_for(layout, puzzle.givens) == difficulty)
      return puzzle;
  }
  return std::nullopt;
}

}  // namespace pb::sudoku
