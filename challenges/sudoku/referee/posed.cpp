#include "challenges/sudoku/referee/posed.hpp"

#include <bit>
#include <utility>

namespace pb::sudoku {

Posed posed(const LayoutPtr& layout, const Cells& givens, const Struck& struck) {
  if (struck.empty()) return {layout, givens};
  const std::vector<std::uint64_t> open = candidates(*layout, givens);
  std::vector<Group> bans;
  for (std::uint32_t square = 0; square < layout->squares(); ++square) {
    Group ban{square};
    for (std::uint64_t left = givens[square] == 0 ? open[square] & struck[square] : 0; left != 0;
         left &= left - 1) {
      // Only a square with no marks at all has too many for one group.
      if (ban.size() == layout->glyphs()) bans.push_back(std::exchange(ban, {square}));
      ban.push_back(layout->squares() + std::countr_zero(left));
    }
    if (ban.size() > 1) bans.push_back(std::move(ban));
  }
  if (bans.empty()) return {layout, givens};

  std::vector<Place> places = layout->places();
  Cells more_givens = givens;
  for (std::uint32_t column = 0; column < layout->glyphs(); ++column) {
    places.push_back({layout->rows(), column});
    more_givens.push_back(static_cast<std::uint8_t>(column + 1));
  }
  Layout wider(layout->glyphs(), std::move(places));
  for (std::uint32_t number = 0; number < layout->groups(); ++number) {
    wider.add({layout->group(number).begin(), layout->group(number).end()});
  }
  for (const Group& ban : bans) wider.add(ban);
  return {std::make_shared<const Layout>(std::move(wider)), std::move(more_givens)};
}

}  // namespace pb::sudoku
