#include "challenges/sudoku/grader.hpp"

#include <algorithm>
#include <bit>

namespace pb::sudoku {
namespace {

bool has_several(std::uint64_t mask) { return (mask & (mask - 1)) != 0; }

std::uint64_t union_of(const Group& squares, const std::vector<std::uint64_t>& masks) {
  std::uint64_t all = 0;
  for (const std::uint32_t square : squares) all |= masks[square];
  return all;
}

}  // namespace

Grader::Grader(const Layout& layout, Habit habit)
    : layout_(layout), habit_(habit), all_glyphs_(UINT64_MAX >> (most_glyphs - layout.glyphs())) {
  for (std::uint32_t first = 0; first < layout.groups(); ++first) {
    for (std::uint32_t second = 0; second < first; ++second) {
      Overlap overlap;
      for (const std::uint32_t square : layout.group(first)) {
        const bool is_shared = std::ranges::count(layout.group(second), square) > 0;
        (is_shared ? overlap.shared : overlap.first_only).push_back(square);
      }
      for (const std::uint32_t square : layout.group(second)) {
        if (std::ranges::count(overlap.shared, square) == 0) overlap.second_only.push_back(square);
      }
      if (overlap.shared.size() > 1) overlaps_.push_back(std::move(overlap));
    }
  }
}

// One sweep. Returns false if it finds that there is no solution.
bool Grader::take_singles(Masks& masks) const {
  for (std::uint32_t number = 0; number < layout_.groups(); ++number) {
    std::uint64_t seen = 0;
    std::uint64_t repeated = 0;
    std::uint64_t placed = 0;
    for (const std::uint32_t square : layout_.group(number)) {
      const std::uint64_t mask = masks[square];
      const std::uint64_t own = has_several(mask) ? 0 : mask;
      if (mask == 0 || (placed & own) != 0) return false;
      placed |= own;
      repeated |= seen & mask;
      seen |= mask;
    }
    if (seen != all_glyphs_) return false;
    for (const std::uint32_t square : layout_.group(number)) {
      std::uint64_t& mask = masks[square];
      const std::uint64_t hidden = mask & ~repeated;
      if (has_several(hidden)) return false;
      if (has_several(mask)) mask = hidden != 0 ? hidden : mask & ~placed;
    }
  }
  return true;
}

// Outside what they share, both groups hold the same glyphs.
void Grader::take_locked_candidates(Masks& masks) const {
  for (const Overlap& overlap : overlaps_) {
    const std::uint64_t outside =
        union_of(overlap.first_only, masks) & union_of(overlap.second_only, masks);
    for (const std::uint32_t square : overlap.first_only) masks[square] &= outside;
    for (const std::uint32_t square : overlap.second_only) masks[square] &= outside;
  }
}

// Squares with the fewest candidates, and perhaps glyphs with two places in a group.
std::vector<Grader::Guess> Grader::best_guesses(const Masks& masks) const {
  std::vector<Guess> guesses;
  const std::uint32_t groups = habit_ == Habit::squares ? 0 : layout_.groups();
  for (std::uint32_t number = 0; number < groups; ++number) {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
    std::uint64_t thrice = 0;
    for (const std::uint32_t square : layout_.group(number)) {
      thrice |= twice & masks[square];
      twice |= once & masks[square];
      once |= masks[square];
    }
    for (std::uint64_t left = twice & ~thrice; left != 0; left &= left - 1) {
      const std::uint64_t glyph = left & -left;
      const auto has_it = [&](std::uint32_t square) { return (masks[square] & glyph) != 0; };
      guesses.push_back({*std::ranges::find_if(layout_.group(number), has_it), glyph});
    }
  }
  int fewest = guesses.empty() ? most_glyphs : 2;
  for (std::uint32_t square = 0; square < masks.size(); ++square) {
    if (!has_several(masks[square])) continue;
    const int size = std::popcount(masks[square]);
    if (size < fewest) guesses.clear();
    fewest = std::min(fewest, size);
    if (size == fewest) guesses.push_back({square, masks[square] & -masks[square]});
  }
  return guesses;
}

std::uint64_t Grader::search(Masks masks, Random& random) const {
  for (Masks before; before != masks;) {
    before = masks;
    if (!take_singles(masks)) return 0;
    if (before == masks) take_locked_candidates(masks);
  }
  const std::vector<Guess> best = best_guesses(masks);
  if (best.empty()) return 0;

  const auto [square, glyph] = best[random.below(static_cast<std::uint32_t>(best.size()))];
  Masks without = masks;
  without[square] &= ~glyph;
  masks[square] = glyph;
  const std::uint64_t if_right = search(std::move(masks), random);
  return 1 + if_right + search(std::move(without), random);
}

std::uint64_t Grader::guesses(const Cells& givens, Random& random) const {
  Masks masks(givens.size(), all_glyphs_);
  for (std::size_t square = 0; square < givens.size(); ++square) {
    if (givens[square] != 0) masks[square] = std::uint64_t{1} << (givens[square] - 1);
  }
  return search(std::move(masks), random);
}

}  // namespace pb::sudoku
