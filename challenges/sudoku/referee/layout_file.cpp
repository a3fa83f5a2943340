#include "challenges/sudoku/referee/layout_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

const std::vector<std::string> keys{"glyphs", "squares", "regions", "groups", "group"};

std::string key_of(const Line& line) {
  const std::size_t colon = line.text.find(':');
  return colon == std::string::npos ? "" : lower_case(trimmed(line.text.substr(0, colon)));
}

std::string_view value_of(const Line& line) {
  return trimmed(std::string_view(line.text).substr(line.text.find(':') + 1));
}

// Two whole numbers around `middle`.
std::optional<Place> pair_in(std::string_view text, char middle) {
  const std::vector<std::string_view> parts = split(text, middle);
  if (parts.size() != 2) return std::nullopt;
  const auto first = parse_number<std::uint32_t>(parts[0]);
  const auto second = parse_number<std::uint32_t>(parts[1]);
  return first && second ? std::optional(Place{*first, *second}) : std::nullopt;
}

// Cells, in which - stands for no square.
struct Drawing {
  std::vector<Place> places;
  std::vector<std::string> cells;
  std::uint32_t rows = 0;
};

class LayoutReader {
 public:
  LayoutReader(const TextFile& file, std::span<const Line> lines) : file_(file), lines_(lines) {}

  TypedLayout read() {
    read_glyphs();
    std::vector<std::size_t> group_lines;
    std::vector<std::pair<Line, Drawing>> regions;
    while (at_ < lines_.size() && !ends_layout(lines_[at_]) && key_of(lines_[at_]) != "glyphs") {
      const Line& line = lines_[at_];
      const std::string key = key_of(line);
      if (trimmed(line.text).empty()) {
        ++at_;
      } else if (key == "squares") {
        read_squares(line);
      } else if (key == "regions") {
        if (!layout_) file_.refuse(line, "'squares:' must come before 'regions:'");
        regions.emplace_back(line, drawing(layout_->rows(), false));
      } else if (key == "groups" || key == "group") {
        group_lines.push_back(at_++);
      } else if (const std::string hint = suggestion(key, keys); !key.empty() && !hint.empty()) {
        file_.refuse(line, fmt::format("a layout has no key {}.{}", cited(key), hint));
      } else {
        break;
      }
    }
    if (!layout_)
      file_.refuse(
          lines_[0],
          "this layout has no 'squares:' line: add one, followed by a picture of the squares");
    if (group_lines.empty() && regions.empty()) {
      file_.refuse(lines_[0],
                   "this layout has no groups: add a line such as 'groups: rows columns boxes', or "
                   "'groups: none'");
    }
    for (const std::size_t at : group_lines) {
      key_of(lines_[at]) == "group" ? add_listed(lines_[at]) : add_kinds(lines_[at]);
    }
    for (const auto& [line, picture] : regions) add_regions(line, picture);
    typed_.layout = finished();
    typed_.lines = at_;
    return std::move(typed_);
  }

 private:
  void read_glyphs() {
    const Line& line = lines_[at_++];
    if (key_of(line) != "glyphs")
      file_.refuse(line, "a layout must start with its glyphs, as in 'glyphs: 1-9'");
    try {
      typed_.alphabet = std::make_shared<const Alphabet>(Alphabet::parse(value_of(line)));
    } catch (const UsageError& error) {
      file_.refuse(line, error.what());
    }
  }

  void add_row(const Line& line, std::string_view text, bool by_word, Drawing& picture) {
    std::vector<std::string> cells;
    const std::vector<std::string_view> words = words_of(text, " \t,;|");
    by_word |= std::ranges::count(words, 1U, &std::string_view::size) * 2 > std::ssize(words);
    for (const std::string_view word : words) {
      if (by_word) cells.emplace_back(word);
      for (const char32_t c : by_word ? U"" : to_utf32(word)) cells.push_back(to_utf8(c));
    }
    if (cells.empty() || text.find_first_of("+=") != std::string_view::npos) return;
    for (std::uint32_t column = 0; column < cells.size(); ++column) {
      if (cells[column] == "-") continue;
      picture.places.push_back({picture.rows, column});
      picture.cells.push_back(cells[column]);
    }
    widest_ = std::max(widest_, cells.size());
    if (++picture.rows > most_places / widest_) {
      file_.refuse(line, fmt::format("the picture is past the limit of {} cells", most_places));
    }
  }

  // It starts after the key, and ends at the next one or with its last row.
  Drawing drawing(std::size_t rows, bool has_glyphs) {
    const bool by_word = has_glyphs && typed_.alphabet->longest_name() > 1;
    Drawing picture;
    add_row(lines_[at_], value_of(lines_[at_]), by_word, picture);
    for (++at_; at_ < lines_.size() && picture.rows < rows; ++at_) {
      const Line& line = lines_[at_];
      if (!key_of(line).empty() || ends_layout(line)) break;
      add_row(line, line.text, by_word, picture);
    }
    return picture;
  }

  void read_squares(const Line& line) {
    Drawing picture = drawing(layout_ ? layout_->rows() : SIZE_MAX, true);
    if (!layout_) layout_.emplace(typed_.alphabet->size(), picture.places);
    require_same_shape(line, picture);
    typed_.puzzles.push_back({line, std::move(picture.cells)});
  }

  void require_same_shape(const Line& line, const Drawing& picture) const {
    const std::vector<Place>& places = layout_->places();
    const auto [theirs, ours] = std::ranges::mismatch(picture.places, places);
    if (theirs == picture.places.end() && ours == places.end()) return;
    const Place place = theirs == picture.places.end() ? *ours
                        : ours == places.end()         ? *theirs
                                                       : std::min(*theirs, *ours);
    file_.refuse(
        line,
        fmt::format("this picture differs in shape from the first 'squares:' picture, at r{}c{}",
                    place.row + 1, place.column + 1));
  }

  void add(const Line& line, const Group& group, const std::string& what) {
    constexpr std::size_t most_members = 1 << 20;
    if (group.size() > layout_->glyphs()) {
      file_.refuse(
          line, fmt::format("{} has {}, but there are only {}", what,
                            counted(group.size(), "square"), counted(layout_->glyphs(), "glyph")));
    }
    if (layout_->members().size() + layout_->groups() > most_members) {
      file_.refuse(line,
                   fmt::format("the groups are past the limit of {} squares in all", most_members));
    }
    layout_->add(group);
  }

  void add_listed(const Line& line) {
    Group group;
    std::set<std::uint32_t> seen;
    for (const std::string_view word : words_of(value_of(line), " \t,;")) {
      const std::string name = lower_case(word);
      const auto place = name.starts_with('r') ? pair_in(name.substr(1), 'c') : std::nullopt;
      const std::uint32_t number = parse_number<std::uint32_t>(word).value_or(0) - 1;
      const auto square = place ? layout_->square_at({place->row - 1, place->column - 1})
                          : number < layout_->squares() ? std::optional(number)
                                                        : std::nullopt;
      if (!square) {
        file_.refuse(line, cited(word) +
                               " is not a square of this layout: write r2c3 for row 2, column 3, "
                               "or number the squares from 1 in reading order");
      }
      if (!seen.insert(*square).second) file_.refuse(line, cited(word) + " is in this group twice");
      group.push_back(*square);
    }
    add(line, group, "this group");
  }

  // A group for each value of `key`, which is negative for a square in none.
  void add_by(const Line& line, const char* what, const std::function<std::int64_t(Place)>& key) {
    std::map<std::int64_t, Group> groups;
    for (std::uint32_t square = 0; square < layout_->squares(); ++square) {
      if (const std::int64_t at = key(layout_->places()[square]); at >= 0)
        groups[at].push_back(square);
    }
    for (const auto& [at, group] : groups) {
      add(line, group, fmt::format("the {} of {}", what, layout_->square_name(group.front())));
    }
  }

  void add_boxes(const Line& line, std::optional<Place> size) {
    const std::optional<Box> box =
        size ? Box{size->row, size->column} : usual_box(layout_->glyphs());
    if (!box || box->rows == 0 || box->columns == 0) {
      file_.refuse(line, "say how large the boxes are, as in 'boxes 2x3' for 2 rows and 3 columns");
    }
    add_by(line, "box", [&](Place p) {
      return std::int64_t{p.row / box->rows} << 32 | p.column / box->columns;
    });
    box_ = box;
  }

  void add_kinds(const Line& line) {
    const std::vector<std::string> kinds{"rows", "columns", "boxes", "diagonals", "none"};
    const std::string text = lower_case(value_of(line));
    const std::vector<std::string_view> words = words_of(text, " \t,;");
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == "rows") {
        add_by(line, "row", [](Place p) { return p.row; });
      } else if (words[i] == "columns") {
        add_by(line, "column", [](Place p) { return p.column; });
      } else if (words[i] == "boxes") {
        const auto size = i + 1 < words.size() ? pair_in(words[i + 1], 'x') : std::nullopt;
        i += size ? 1 : 0;
        add_boxes(line, size);
      } else if (words[i] == "diagonals") {
        const std::uint32_t last = layout_->columns() - 1;
        if (layout_->rows() != layout_->columns())
          file_.refuse(line, "diagonals need a layout with as many rows as columns");
        add_by(line, "diagonal", [](Place p) { return p.row == p.column ? 0 : -1; });
        add_by(line, "diagonal", [&](Place p) { return p.row + p.column == last ? 0 : -1; });
      } else if (words[i] != "none") {
        file_.refuse(line, fmt::format("{} is not one of {}.{}", cited(words[i]),
                                       joined(kinds, ", "), suggestion(words[i], kinds)));
      }
    }
  }

  void add_regions(const Line& line, const Drawing& picture) {
    require_same_shape(line, picture);
    std::map<std::string, Group> groups;
    for (std::uint32_t square = 0; square < layout_->squares(); ++square) {
      if (!marks_empty(picture.cells[square])) groups[picture.cells[square]].push_back(square);
    }
    for (const auto& [name, group] : groups) add(line, group, "the region " + cited(name));
  }

  // An ordinary grid is one however it was typed.
  LayoutPtr finished() {
    if (box_ && std::uint64_t{box_->rows} * box_->columns == layout_->glyphs() && box_->rows > 1 &&
        box_->columns > 1) {
      LayoutPtr ordinary = boxes(*box_);
      if (ordinary->places() == layout_->places() && ordinary->members() == layout_->members() &&
          ordinary->starts() == layout_->starts()) {
        return ordinary;
      }
    }
    return std::make_shared<const Layout>(std::move(*layout_));
  }

  const TextFile& file_;
  std::span<const Line> lines_;
  std::size_t at_ = 0;
  std::size_t widest_ = 1;
  std::optional<Layout> layout_;
  std::optional<Box> box_;
  TypedLayout typed_;
};

}  // namespace

bool starts_layout(const Line& line) { return std::ranges::count(keys, key_of(line)) > 0; }

bool ends_layout(const Line& line) { return lower_case(trimmed(line.text)) == "end"; }

TypedLayout take_layout(const TextFile& file, std::span<const Line> lines) {
  return LayoutReader(file, lines).read();
}

}  // namespace pb::sudoku
