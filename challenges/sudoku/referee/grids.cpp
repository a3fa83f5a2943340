#include "challenges/sudoku/referee/grids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "challenges/sudoku/referee/glyphs.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

using Rows = std::span<const Row>;

std::vector<std::size_t> row_widths(const Layout& layout) {
  std::vector<std::size_t> widths(layout.rows());
  for (const Place& place : layout.places()) ++widths[place.row];
  return widths;
}

// Each row has a cell for each of its squares, and nothing for the gaps between grids.
std::optional<TypedGrid> by_squares(Rows rows, const LayoutPtr& layout) {
  if (rows.size() < layout->rows()) return std::nullopt;
  TypedGrid grid{layout, layout->rows()};
  const std::vector<std::size_t> widths = row_widths(*layout);
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (rows[i].cells.size() != widths[i]) return std::nullopt;
    grid.cells.insert(grid.cells.end(), rows[i].cells.begin(), rows[i].cells.end());
  }
  return grid;
}

// Each cell is in its own column, and the gaps are empty cells. Editors take tabs off the end of a
// line, and spreadsheets add empty cells there.
std::optional<TypedGrid> by_columns(Rows rows, const LayoutPtr& layout) {
  if (rows.size() < layout->rows()) return std::nullopt;
  TypedGrid grid{layout, layout->rows(), std::vector<std::string>(layout->squares())};
  const bool is_tabbed = std::ranges::count(rows.first(grid.rows), '\t', &Row::delimiter) > 0;
  const bool has_gaps = layout->squares() < layout->rows() * layout->columns();
  for (std::uint32_t row = 0; row < grid.rows; ++row) {
    const std::vector<std::string>& cells = rows[row].cells;
    const bool may_be_short = is_tabbed ? rows[row].delimiter == '\t' || cells.size() == 1
                                        : has_gaps && rows[row].delimiter != 0;
    if (cells.size() < layout->columns() && !may_be_short) return std::nullopt;
    if (cells.size() > layout->columns() &&
        (rows[row].delimiter == 0 || (!is_tabbed && cells.size() != rows[0].cells.size()))) {
      return std::nullopt;
    }
    for (std::uint32_t column = 0; column < cells.size(); ++column) {
      const std::string& cell = cells[column];
      if (const auto square = layout->square_at({row, column})) {
        grid.cells[*square] = cell;
      } else if (column >= layout->columns() ? !cell.empty() : !marks_empty(cell) && cell != "0") {
        return std::nullopt;
      }
    }
  }
  return grid;
}

std::optional<TypedGrid> by_rows(Rows rows, const LayoutPtr& layout) {
  std::optional<TypedGrid> grid = by_squares(rows, layout);
  return grid ? grid : by_columns(rows, layout);
}

std::optional<TypedGrid> by_line(const Row& row, const LayoutPtr& layout) {
  const std::size_t count = row.cells.size();
  const bool has_last_comma = count == layout->squares() + 1 && row.cells.back().empty();
  if (count != layout->squares() && !has_last_comma) return std::nullopt;
  return TypedGrid{layout, 1, {row.cells.begin(), row.cells.begin() + layout->squares()}};
}

// A 21x21 or 32x32 grid with boxes has the same outline as these, but more glyphs.
std::optional<TypedGrid> as_overlapping(Rows rows) {
  for (const LayoutPtr& layout : {samurai(), hexamurai()}) {
    std::optional<TypedGrid> grid = by_line(rows[0], layout);
    if (!grid) grid = by_rows(rows, layout);
    if (!grid || (grid->rows > 1 && rows[0].cells.size() < 2)) continue;
    std::set<std::string> seen;
    for (const std::string& cell : grid->cells) seen.insert(lower_case(cell));
    // Short rows with tabs fit any wider shape, so something must reach the far side.
    const auto is_wide = [&](const Row& row) {
      return row.cells.size() > layout->columns() * 3 / 4;
    };
    if (seen.size() <= layout->glyphs() + 3 && std::ranges::any_of(rows.first(grid->rows), is_wide))
      return grid;
  }
  return std::nullopt;
}

std::optional<TypedGrid> as_boxes(Rows rows, std::size_t side, bool on_one_line) {
  std::optional<Box> box = usual_box(side);
  if (!box) return std::nullopt;
  const auto drawn = static_cast<std::uint32_t>(rows[0].box_width);
  const bool is_drawn = drawn > 1 && drawn < side && side % drawn == 0;
  if (is_drawn) box = {static_cast<std::uint32_t>(side / drawn), drawn};
  std::optional<TypedGrid> grid =
      on_one_line ? by_line(rows[0], boxes(*box)) : by_rows(rows, boxes(*box));
  if (grid) grid->boxes_are_a_guess = !is_drawn && box->rows != box->columns;
  return grid;
}

// Sixteen lines of 16 cells are one grid, unless they only make sense as 4x4 puzzles.
bool is_list_of_small_grids(Rows rows, std::size_t side) {
  const std::size_t width = rows[0].cells.size();
  std::size_t count = 0;
  bool has_repeat = false;
  for (; count < rows.size() && count < width && rows[count].cells.size() == width; ++count) {
    std::set<std::string> seen;
    for (const std::string& cell : rows[count].cells) {
      if (!marks_empty(cell) && cell != "0") has_repeat |= !seen.insert(cell).second;
    }
    if (seen.size() > side + (has_repeat ? 1 : 0)) return false;
    const auto is_too_large = [&](const std::string& cell) {
      return cell.size() > 1 || (cell[0] > static_cast<char>('0' + side) && !has_repeat);
    };
    if (width == 16 && std::ranges::any_of(seen, is_too_large) && rows.size() >= width)
      return false;
  }
  return has_repeat || count < width;
}

// The width of the grid that starts here. With tabs, that is its longest row.
std::size_t likely_side(Rows rows) {
  std::size_t side = rows[0].cells.size();
  const auto is_tabbed = [&](std::size_t i) {
    return i < rows.size() && rows[i].delimiter == '\t';
  };
  if (!is_tabbed(0) && (side > 1 || !is_tabbed(1))) return side;
  for (std::size_t i = 1; i < rows.size() && i < std::max<std::size_t>(side, 4); ++i) {
    if (is_tabbed(i)) side = std::max(side, rows[i].cells.size());
  }
  return side;
}

[[noreturn]] void refuse_shape(const TextFile& file, Rows rows, const Layout& layout) {
  const std::vector<std::size_t> widths = row_widths(layout);
  const std::string what = layout.box() ? "a " + layout.name() + " puzzle" : "this layout";
  for (std::size_t i = 0; i < std::min(rows.size(), widths.size()); ++i) {
    const std::size_t count = rows[i].cells.size();
    if (count == widths[i] || (rows[i].delimiter == '\t' && count < widths[i])) continue;
    file.refuse(rows[i].line,
                fmt::format("this line has {}, but row {} of {} has {}{}: mark each empty square "
                            "with a dot",
                            counted(count, "cell"), i + 1, what, widths[i],
                            i == 0 ? fmt::format(", and a whole puzzle on one line has {}",
                                                 layout.squares())
                                   : ""));
  }
  file.refuse(rows[std::min(rows.size(), std::max<std::size_t>(widths.size(), 1)) - 1].line,
              fmt::format("the grid ends after {}, but {} has {}", counted(rows.size(), "row"),
                          what, widths.size()));
}

// The layout whose rows these come closest to, for the message.
LayoutPtr nearest_layout(Rows rows) {
  std::vector<LayoutPtr> layouts;
  for (const std::size_t side : {likely_side(rows), rows[rows.size() > 1 ? 1 : 0].cells.size()}) {
    if (const std::optional<Box> box = usual_box(side)) layouts.push_back(boxes(*box));
  }
  if (layouts.empty()) return nullptr;
  layouts.insert(layouts.end(), {samurai(), hexamurai()});
  return std::ranges::max(layouts, {}, [&](const LayoutPtr& layout) {
    const std::vector<std::size_t> widths = row_widths(*layout);
    std::size_t matches = 0;
    for (std::size_t i = 0; i < std::min(rows.size(), widths.size()); ++i) {
      matches += rows[i].cells.size() == widths[i] ? 1 : 0;
    }
    return matches;
  });
}

}  // namespace

std::vector<Row> without_spacers(Rows rows) {
  const std::size_t side = rows.empty() ? 0 : rows[0].cells.size();
  if (side == 0 || !usual_box(side) || rows[0].delimiter == 0 || rows.size() <= side)
    return {rows.begin(), rows.end()};
  for (const std::size_t first : {side, std::size_t{0}}) {
    std::vector<Row> kept;
    bool fits = true;
    for (std::size_t i = 0; fits && i < rows.size(); ++i) {
      const bool is_spacer = i % (side + 1) == first;
      fits = !is_spacer || rows[i].is_empty();
      if (!is_spacer) kept.push_back(rows[i]);
    }
    if (fits && kept.size() % side == 0) return kept;
  }
  return {rows.begin(), rows.end()};
}

TypedGrid take_grid(const TextFile& file, Rows rows, const LayoutPtr& layout) {
  std::optional<TypedGrid> grid;
  if (layout) {
    grid = by_line(rows[0], layout);
    if (!grid && layout->rows() > 0) grid = by_rows(rows, layout);
    if (!grid) refuse_shape(file, rows, *layout);
    return std::move(*grid);
  }

  const std::size_t width = rows[0].cells.size();
  const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(width)));
  grid = as_overlapping(rows);
  if (!grid && usual_box(root) && (width > most_glyphs || is_list_of_small_grids(rows, root))) {
    grid = as_boxes(rows, root, true);
  }
  const std::size_t side = likely_side(rows);
  // Some programs end each cell with a comma, the last one too.
  const bool has_last_comma =
      rows[0].delimiter != 0 && (side > width || rows[0].cells.back().empty());
  if (!grid) grid = as_boxes(rows, side, false);
  if (!grid && has_last_comma) grid = as_boxes(rows, side - 1, false);
  if (grid) return std::move(*grid);

  if (const LayoutPtr nearest = nearest_layout(rows)) refuse_shape(file, rows, *nearest);
  file.refuse(rows[0].line,
              fmt::format("this line has {}, which is neither a row of a grid with boxes (4, 6, 9, "
                          "12, 16...) nor a whole one (81 for 9x9, or 729 with pencil marks). Mark "
                          "each empty square with a "
                          "dot; other shapes need a layout file",
                          counted(width, "cell")));
}

}  // namespace pb::sudoku
