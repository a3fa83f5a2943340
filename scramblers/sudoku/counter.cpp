#include "scramblers/sudoku/counter.hpp"

#include <bit>

#include "scramblers/exact-cover/counter.hpp"

namespace pb::sudoku {

Reduction::Reduction(const Layout& layout, Cells givens, Random* random)
    : givens_(std::move(givens)) {
  const std::uint32_t glyphs = layout.glyphs();
  const std::vector<std::uint64_t> masks = candidates(layout, givens_);
  std::uint32_t items = 0;
  std::vector<std::uint32_t> square_item(layout.squares());
  for (std::uint32_t square = 0; square < layout.squares(); ++square) {
    if (givens_[square] != 0) continue;
    square_item[square] = items++;
    for (std::uint64_t left = masks[square]; left != 0; left &= left - 1) {
      moves_.push_back({square, static_cast<std::uint8_t>(std::countr_zero(left) + 1)});
    }
  }
  if (random != nullptr) random->shuffle(std::span(moves_));

  std::vector<std::uint32_t> glyph_item(std::size_t{layout.groups()} * glyphs);
  const auto number_items = [&](bool of_full_groups) {
    for (std::uint32_t group = 0; group < layout.groups(); ++group) {
      if ((layout.group(group).size() == glyphs) != of_full_groups) continue;
      std::uint64_t given = 0;
      for (const std::uint32_t square : layout.group(group)) {
        if (givens_[square] != 0) given |= std::uint64_t{1} << (givens_[square] - 1);
      }
      for (std::uint32_t glyph = 0; glyph < glyphs; ++glyph) {
        if ((given >> glyph & 1) == 0) glyph_item[group * glyphs + glyph] = items++;
      }
    }
  };
  number_items(true);
  instance_.primary = items;
  number_items(false);
  instance_.secondary = items - instance_.primary;

  for (const auto& [square, glyph] : moves_) {
    instance_.items.push_back(square_item[square]);
    for (const std::uint32_t group : layout.groups_of(square)) {
      instance_.items.push_back(glyph_item[group * glyphs + glyph - 1]);
    }
    instance_.starts.push_back(static_cast<std::uint32_t>(instance_.items.size()));
  }
  instance_.colours.resize(instance_.items.size());
}

Count Reduction::count(std::int64_t limit, std::uint64_t steps,
                       const std::function<void(const Cells&)>& visit) const {
  if (!visit) return exact_cover::count_solutions(instance_, limit, steps);
  Cells cells = givens_;
  const auto fill_in = [&](std::span<const std::uint32_t> options) {
    for (const std::uint32_t option : options) cells[moves_[option].square] = moves_[option].glyph;
    visit(cells);
  };
  return exact_cover::count_solutions(instance_, limit, steps, fill_in);
}

std::optional<Cells> Reduction::first_solution(std::uint64_t steps) const {
  std::optional<Cells> first;
  count(1, steps, [&](const Cells& cells) { first = cells; });
  return first;
}

}  // namespace pb::sudoku
