#include "scramblers/sudoku/bank.hpp"

#include <algorithm>

#include "scramblers/sudoku/counter.hpp"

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

Cells cells_in(std::string_view text) {
  Cells cells;
  for (const char c : text) {
    if (c == '\n') continue;
    cells.push_back(static_cast<std::uint8_t>(c == '.' ? 0 : c <= '9' ? c - '0' : c - 'a' + 10));
  }
  return cells;
}

}  // namespace

Bank::Bank(LayoutPtr layout, std::uint32_t size) : layout_(std::move(layout)), size_(size) {}

Bank::Bank(LayoutPtr layout, std::string_view text)
    : layout_(std::move(layout)), stored_(cells_in(text)) {
  size_ = static_cast<std::uint32_t>(stored_.size() / layout_->squares());
}

const Bank::Holding* Bank::holding(std::uint32_t index) {
  if (const auto known = holdings_.find(index); known != holdings_.end()) return &known->second;
  const Layout& layout = *layout_;
  Puzzle puzzle;
  if (stored_.empty()) {
    Random random({}, index);
    const std::optional<Cells> solution = random_solution(layout, random);
    if (!solution) return index == 0 ? nullptr : holding(0);
    const std::uint64_t steps = 60'000 + 20 * std::uint64_t{layout.members().size()};
    puzzle = dug(layout, {*solution, *solution}, steps, random);
  } else {
    const auto first = stored_.begin() + std::ptrdiff_t{index} * layout.squares();
    puzzle.givens.assign(first, first + layout.squares());
    puzzle.solution = Reduction(layout, puzzle.givens).first_solution().value();
  }
  std::vector<Group> swaps = cheapest_swaps(layout, puzzle);
  return &(holdings_[index] = {std::move(puzzle), std::move(swaps)});
}

Drawn Bank::draw(Solutions wanted, std::uint32_t hints, Random& random) {
  const Holding* held = holding(random.below(size_));
  const Cells& solution = held->puzzle.solution;
  Drawn drawn{held->puzzle.givens, Solutions::one};
  for (std::size_t square = 0; hints > 0 && square < solution.size(); ++square) {
    if (random.below(100) < hints) drawn.givens[square] = solution[square];
  }
  if (wanted == Solutions::several && !held->swaps.empty()) {
    const Group& swap = held->swaps[random.below(static_cast<std::uint32_t>(held->swaps.size()))];
    for (const std::uint32_t square : swap) drawn.givens[square] = 0;
    drawn.solutions = wanted;
  } else if (wanted == Solutions::none && spoil(*layout_, solution, drawn.givens, random)) {
    drawn.solutions = wanted;
  }
  drawn.givens = disguised(*layout_, drawn.givens, random);
  return drawn;
}

}  // namespace pb::sudoku
