#include "challenges/sudoku/referee/writing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb::sudoku {
namespace {

struct Spacing {
  std::string_view between_cells;
  std::string_view between_boxes;
  std::string_view no_square;
};

std::vector<std::string> rows_text(const Style& style, std::span<const std::uint8_t> cells,
                                   const Spacing& spacing) {
  const Layout& layout = *style.layout;
  const std::size_t width = style.alphabet->longest_name();
  std::vector<std::string> rows(layout.rows());
  for (const Place& place : rectangle(layout.rows(), layout.columns())) {
    std::string& row = rows[place.row];
    if (place.column > 0) {
      const bool starts_box = layout.box() && place.column % layout.box()->columns == 0;
      row += starts_box ? spacing.between_boxes : spacing.between_cells;
    }
    const std::optional<std::uint32_t> square = layout.square_at(place);
    const std::string name =
        square ? style.alphabet->name_of(cells[*square]) : std::string(spacing.no_square);
    row.append(width - std::min(width, to_utf32(name).size()), ' ').append(name);
  }
  for (std::string& row : rows) row.erase(row.find_last_not_of(' ') + 1);
  return rows;
}

// How many of the first groups are just the rows and columns, and then the boxes, as the reader
// would make them.
std::pair<std::uint32_t, std::string> usual_groups(const Layout& layout) {
  const std::optional<Box> box = usual_box(layout.glyphs());
  if (!box || boxes(*box)->places() != layout.places()) return {};
  const Layout& usual = *boxes(*box);
  std::uint32_t same = 0;
  while (same < std::min(layout.groups(), usual.groups()) &&
         std::ranges::equal(layout.group(same), usual.group(same))) {
    ++same;
  }
  // With nothing after them, the boxes would make it an ordinary grid.
  if (same == usual.groups() && same < layout.groups()) return {same, "rows columns boxes"};
  if (same >= 2 * layout.glyphs()) return {2 * layout.glyphs(), "rows columns"};
  return {};
}

}  // namespace

std::string line_text(const Style& style, std::span<const std::uint8_t> cells) {
  const bool spaced = style.alphabet->longest_name() > 1;
  std::string text;
  for (const std::uint8_t cell : cells) {
    if (spaced && !text.empty()) text += ' ';
    text += style.alphabet->name_of(cell);
  }
  return text;
}

std::vector<std::string> grid_text(const Style& style, std::span<const std::uint8_t> cells,
                                   bool with_rules) {
  const Layout& layout = *style.layout;
  // Only between commas can a number of any length be read.
  if (std::ranges::any_of(cells, [&](std::uint8_t cell) { return cell > layout.glyphs(); })) {
    return rows_text(style, cells, {",", ",", "."});
  }
  if (!layout.is_one_grid()) return rows_text(style, cells, {" ", "  ", " "});

  std::vector<std::string> rows = rows_text(style, cells, {" ", " | ", ""});
  std::string rule;
  for (const char32_t c : to_utf32(rows.front())) rule += c == '|' ? '+' : '-';
  for (std::size_t row = rows.size() - 1; with_rules && row > 0; --row) {
    if (row % layout.box()->rows == 0)
      rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(row), rule);
  }
  return rows;
}

std::string marks_text(const Style& style, std::span<const std::uint8_t> givens,
                       std::span<const std::uint64_t> struck) {
  Cells places;
  for (std::size_t square = 0; square < givens.size(); ++square) {
    for (std::uint32_t glyph = 1; glyph <= style.layout->glyphs(); ++glyph) {
      const bool is_marked =
          givens[square] != 0 ? givens[square] == glyph : (struck[square] >> (glyph - 1) & 1) == 0;
      places.push_back(static_cast<std::uint8_t>(is_marked ? glyph : 0));
    }
  }
  return line_text(style, places);
}

std::vector<std::string> layout_text(const Style& style, std::span<const std::uint8_t> cells) {
  const Layout& layout = *style.layout;
  std::vector<std::string> lines = rows_text(style, cells, {" ", " ", "-"});
  lines.insert(lines.begin(), {"glyphs: " + style.alphabet->text(), "squares:"});
  const auto [usual, kinds] = usual_groups(layout);
  if (usual > 0 || layout.groups() == 0)
    lines.push_back(fmt::format("groups: {}", usual > 0 ? kinds : "none"));
  for (std::uint32_t number = usual; number < layout.groups(); ++number) {
    std::string& line = lines.emplace_back("group:");
    for (const std::uint32_t square : layout.group(number))
      line.append(" ").append(layout.square_name(square));
  }
  lines.emplace_back("end");
  return lines;
}

}  // namespace pb::sudoku
