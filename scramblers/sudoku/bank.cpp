#include "scramblers/sudoku/bank.hpp"

#include <algorithm>

namespace pb::sudoku {
namespace {

// All the squares that must change if `start` is to have glyph `other`, and only those two glyphs
// change places. They are marked as seen.
Group chain_from(const Layout& layout, const Cells& solution, std::uint32_t start,
                 std::uint8_t other, std::vector<bool>& seen) {
  Group chain{start};
  seen[start] = true;
  for (std::size_t next = 0; next < chain.size(); ++next) {
    for (const std::uint32_t group : layout.groups_of(chain[next])) {
      for (const std::uint32_t square : layout.group(group)) {
        if (seen[square] || (solution[square] != other && solution[square] != solution[start])) {
          continue;
        }
        seen[square] = true;
        chain.push_back(square);
      }
    }
  }
  return chain;
}

// Emptying any chain proves a second solution, with no search. These cost the fewest givens.
std::vector<Group> cheapest_swaps(const Layout& layout, const Puzzle& puzzle) {
  std::vector<Group> swaps;
  std::ptrdiff_t fewest = PTRDIFF_MAX;
  const auto glyphs = static_cast<std::uint8_t>(layout.glyphs());
  for (std::uint8_t first = 1; first <= glyphs; ++first) {
    for (std::uint8_t other = 1; other <= glyphs; ++other) {
      std::vector<bool> seen(layout.squares());
      for (std::uint32_t square = 0; square < layout.squares() && other != first; ++square) {
        if (seen[square] || puzzle.solution[square] != first) continue;
        Group chain = chain_from(layout, puzzle.solution, square, other, seen);
        const std::ptrdiff_t givens =
            std::ranges::count_if(chain, [&](std::uint32_t at) { return puzzle.givens[at] != 0; });
        if (givens < fewest) swaps.clear();
        fewest = std::min(fewest, givens);
        if (givens == fewest) swaps.push_back(std::move(chain));
      }
    }
  }
  return swaps;
}

// Adds a given that breaks no rule, but is not in the one solution. False if there is none.
bool spoil(const Layout& layout, const Cells& solution, Cells& givens, Random& random) {
  const std::vector<std::uint64_t> masks = candidates(layout, givens);
  std::vector<std::pair<std::uint32_t, std::uint8_t>> wrong;
  for (std::uint32_t square = 0; square < layout.squares(); ++square) {
    for (std::uint8_t glyph = 1; glyph <= layout.glyphs() && givens[square] == 0; ++glyph) {
      const bool fits = (masks[square] >> (glyph - 1) & 1) != 0;
      if (fits && glyph != solution[square]) wrong.emplace_back(square, glyph);
    }
  }
  if (wrong.empty()) return false;
  const auto [square, glyph] = wrong[random.below(static_cast<std::uint32_t>(wrong.size()))];
  givens[square] = glyph;
  return true;
}

}  // namespace

Original::Original(LayoutPtr layout, Puzzle puzzle)
    : layout_(std::move(layout)),
      puzzle_(std::move(puzzle)),
      swaps_(cheapest_swaps(*layout_, puzzle_)) {}

Drawn Original::varied(Solutions wanted, std::uint32_t hints, Random& random) const {
  const Cells& solution = puzzle_.solution;
  Drawn drawn{puzzle_.givens, Solutions::one};
  for (std::size_t square = 0; hints > 0 && square < solution.size(); ++square) {
    if (random.below(100) < hints) drawn.givens[square] = solution[square];
  }
  if (wanted == Solutions::several && !swaps_.empty()) {
    const Group& swap = swaps_[random.below(static_cast<std::uint32_t>(swaps_.size()))];
    for (const std::uint32_t square : swap) drawn.givens[square] = 0;
    drawn.solutions = wanted;
  } else if (wanted == Solutions::none && spoil(*layout_, solution, drawn.givens, random)) {
    drawn.solutions = wanted;
  }
  drawn.givens = disguised(*layout_, drawn.givens, random);
  return drawn;
}

Bank::Bank(Recipe recipe, std::uint32_t practice_puzzles)
    : recipe_(std::move(recipe)), practice_puzzles_(practice_puzzles) {}

const std::vector<Original>& Bank::litter(Seed seed, std::uint32_t number) {
  const auto [place, is_new] = litters_.try_emplace({seed, number});
  if (!is_new) return place->second;
  // No round has such a pass, so these numbers go into nothing else.
  constexpr std::uint32_t pass = UINT32_MAX;
  Random random({seed.value_or(0), seed ? Purpose::timed : Purpose::warm_up,
                 static_cast<std::uint32_t>(recipe_.grade), pass},
                number);
  for (Puzzle& puzzle : recipe_.make(random))
    place->second.emplace_back(layout(), std::move(puzzle));
  return place->second;
}

const Original& Bank::at(Seed seed, std::uint32_t number) {
  const std::vector<Original>& made = litter(seed, number / recipe_.litter);
  // A user's layout can be so hard to fill that this sometimes fails.
  return (made.empty() ? litter(std::nullopt, 0) : made).at(number % recipe_.litter);
}

}  // namespace pb::sudoku
