#include "scramblers/sudoku/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace pb::sudoku {
namespace {

constexpr std::uint32_t no_square = UINT32_MAX;

Group block(const Layout& layout, Place corner, Box size) {
  Group group;
  group.reserve(std::size_t{size.rows} * size.columns);
  for (const Place& offset : rectangle(size.rows, size.columns)) {
    group.push_back(*layout.square_at({corner.row + offset.row, corner.column + offset.column}));
  }
  return group;
}

LayoutPtr shared(Layout layout) { return std::make_shared<const Layout>(std::move(layout)); }

}  // namespace

Layout::Layout(std::uint32_t glyphs, std::vector<Place> places)
    : glyphs_(glyphs), places_(std::move(places)), groups_of_(places_.size()) {
  for (const Place& place : places_) {
    rows_ = std::max(rows_, place.row + 1);
    columns_ = std::max(columns_, place.column + 1);
  }
  square_at_.resize(std::size_t{rows_} * columns_, no_square);
  for (std::uint32_t square = 0; square < squares(); ++square) {
    square_at_[places_[square].row * columns_ + places_[square].column] = square;
  }
}

Layout Layout::of_grids(std::string name, Box box, const std::vector<Place>& corners) {
  const std::uint32_t side = box.rows * box.columns;
  std::set<Place> places;
  for (const Place& corner : corners) {
    for (const Place& offset : rectangle(side, side)) {
      places.insert({corner.row + offset.row, corner.column + offset.column});
    }
  }
  Layout layout(side, {places.begin(), places.end()});
  std::set<Group> seen;
  for (const Box size : {Box{1, side}, Box{side, 1}, box}) {
    for (const Place& corner : corners) {
      for (const Place& step : rectangle(side / size.rows, side / size.columns)) {
        const Place start{corner.row + step.row * size.rows,
                          corner.column + step.column * size.columns};
        if (const auto [group, fresh] = seen.insert(block(layout, start, size)); fresh) {
          layout.add(*group);
        }
      }
    }
  }
  layout.name_ = std::move(name);
  layout.box_ = box;
  return layout;
}

void Layout::add(const Group& group) {
  for (const std::uint32_t square : group) groups_of_[square].push_back(groups());
  members_.insert(members_.end(), group.begin(), group.end());
  starts_.push_back(static_cast<std::uint32_t>(members_.size()));
  box_.reset();
}

std::optional<std::uint32_t> Layout::square_at(Place place) const {
  if (place.row >= rows_ || place.column >= columns_) return std::nullopt;
  const std::uint32_t square = square_at_[place.row * columns_ + place.column];
  return square == no_square ? std::nullopt : std::optional(square);
}

std::string Layout::square_name(std::uint32_t square) const {
  std::string name = "r";
  return name.append(std::to_string(places_[square].row + 1))
      .append("c")
      .append(std::to_string(places_[square].column + 1));
}

std::optional<Box> usual_box(std::size_t side) {
  std::optional<Box> box;
  for (std::uint32_t rows = 2; side <= most_glyphs && std::size_t{rows} * rows <= side; ++rows) {
    if (side % rows == 0) box = {rows, static_cast<std::uint32_t>(side / rows)};
  }
  return box;
}

LayoutPtr boxes(Box box) {
  static std::map<std::pair<std::uint32_t, std::uint32_t>, LayoutPtr> made;
  LayoutPtr& layout = made[{box.rows, box.columns}];
  if (!layout) {
    const std::string side = std::to_string(box.rows * box.columns);
    layout = shared(Layout::of_grids(side + "x" + side, box, {{0, 0}}));
  }
  return layout;
}

LayoutPtr samurai() {
  static const LayoutPtr layout =
      shared(Layout::of_grids("Samurai", {3, 3}, {{0, 0}, {0, 12}, {6, 6}, {12, 0}, {12, 12}}));
  return layout;
}

LayoutPtr hexamurai() {
  static const LayoutPtr layout =
      shared(Layout::of_grids("Hexamurai", {4, 4}, {{0, 8}, {8, 0}, {8, 8}, {8, 16}, {16, 8}}));
  return layout;
}

LayoutPtr diagonal() {
  static const LayoutPtr layout = [] {
    Layout crossed = *boxes({3, 3});
    crossed.add({0, 10, 20, 30, 40, 50, 60, 70, 80});
    crossed.add({8, 16, 24, 32, 40, 48, 56, 64, 72});
    return shared(std::move(crossed));
  }();
  return layout;
}

LayoutPtr jigsaw() {
  static const LayoutPtr layout = [] {
    constexpr std::string_view regions =
        "AAABBBCCC"
        "AAABBBFCC"
        "ADABBEFCC"
        "ADDBEEFCF"
        "DDDEEEFCF"
        "DDGEEHFFF"
        "GDGEHHHHI"
        "GGGHHIHHI"
        "GGGIIIIII";
    Layout crooked(9, rectangle(9, 9));
    for (std::uint32_t i = 0; i < 9; ++i) crooked.add(block(crooked, {i, 0}, {1, 9}));
    for (std::uint32_t i = 0; i < 9; ++i) crooked.add(block(crooked, {0, i}, {9, 1}));
    std::map<char, Group> groups;
    for (std::uint32_t square = 0; square < 81; ++square) groups[regions[square]].push_back(square);
    for (const auto& [letter, group] : groups) crooked.add(group);
    return shared(std::move(crooked));
  }();
  return layout;
}

std::vector<Place> rectangle(std::uint32_t rows, std::uint32_t columns) {
  std::vector<Place> places(std::size_t{rows} * columns);
  for (std::uint32_t i = 0; i < places.size(); ++i) places[i] = {i / columns, i % columns};
  return places;
}

std::vector<std::uint64_t> candidates(const Layout& layout, std::span<const std::uint8_t> cells) {
  std::vector<std::uint64_t> masks(cells.size(), UINT64_MAX >> (most_glyphs - layout.glyphs()));
  for (std::uint32_t number = 0; number < layout.groups(); ++number) {
    std::uint64_t used = 0;
    for (const std::uint32_t square : layout.group(number)) {
      if (cells[square] != 0) used |= std::uint64_t{1} << (cells[square] - 1);
    }
    for (const std::uint32_t square : layout.group(number)) masks[square] &= ~used;
  }
  return masks;
}

std::optional<Defect> defect_of(const Layout& layout, std::span<const std::uint8_t> cells) {
  for (std::uint32_t square = 0; square < cells.size(); ++square) {
    if (cells[square] > layout.glyphs()) return Defect{square};
  }
  for (std::uint32_t number = 0; number < layout.groups(); ++number) {
    std::uint64_t used = 0;
    const std::span<const std::uint32_t> group = layout.group(number);
    for (const std::uint32_t square : group) {
      const std::uint64_t bit = cells[square] == 0 ? 0 : std::uint64_t{1} << (cells[square] - 1);
      if ((used & bit) != 0) {
        const auto is_twin = [&](std::uint32_t other) { return cells[other] == cells[square]; };
        return Defect{square, *std::ranges::find_if(group, is_twin), number};
      }
      used |= bit;
    }
  }
  return std::nullopt;
}

}  // namespace pb::sudoku
