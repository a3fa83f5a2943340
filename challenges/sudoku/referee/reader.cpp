#include "challenges/sudoku/referee/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "challenges/sudoku/referee/layout_file.hpp"
#include "challenges/sudoku/referee/pencil_marks.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

// "9x9", or with its boxes: "6x6:3x2".
LayoutPtr grid_named(std::string_view name) {
  std::vector<std::uint32_t> sizes;
  for (const std::string_view word : words_of(name, "x:")) {
    sizes.push_back(parse_number<std::uint8_t>(word).value_or(0));
  }
  if ((sizes.size() != 2 && sizes.size() != 4) || sizes[0] != sizes[1]) return nullptr;
  const std::optional<Box> usual = usual_box(sizes[0]);
  if (!usual) return nullptr;
  const Box box = sizes.size() == 4 ? Box{sizes[2], sizes[3]} : *usual;
  return box.rows > 1 && box.columns > 1 && box.rows * box.columns == sizes[0] ? boxes(box)
                                                                               : nullptr;
}

Style layout_named(const std::string& word) {
  const std::string name = lower_case(word);
  if (name == "classic") return {boxes({3, 3})};
  if (name == "hexadoku") return {boxes({4, 4})};
  if (name == "samurai") return {samurai()};
  if (name == "hexamurai") return {hexamurai()};
  if (name == "x") return {diagonal()};
  if (LayoutPtr grid = grid_named(name)) return {std::move(grid)};
  const char* const text = PbSettingFile("layout");
  if (text == nullptr) {
    throw UsageError(fmt::format(
        "--layout takes a size (12x12), a size and a box shape (6x6:3x2), a name (classic, "
        "hexadoku, samurai, hexamurai or x) or a layout file. {} is none of these",
        cited(word)));
  }
  const TextFile file = TextFile::decode(word, text);
  const std::vector<Line> lines = content_of(file);
  const auto start = std::ranges::find_if(lines, starts_layout);
  if (start == lines.end())
    throw UsageError(word + " is not a layout file: it has no 'glyphs:' line");
  const TypedLayout typed = take_layout(file, {start, lines.end()});
  return {typed.layout, typed.alphabet};
}

struct Clues {
  Cells givens;
  Struck struck;
};

// A square with one mark is given.
Clues clues_of(std::span<const std::uint64_t> marks) {
  Clues clues;
  for (const std::uint64_t each : marks) {
    const int given = std::has_single_bit(each) ? std::countr_zero(each) + 1 : 0;
    clues.givens.push_back(static_cast<std::uint8_t>(given));
    clues.struck.push_back(~each);
  }
  return clues;
}

std::vector<std::string> characters_in(std::span<const std::string> cells) {
  std::vector<std::string> characters;
  for (const std::string& cell : cells) {
    for (const char32_t c : to_utf32(cell)) characters.push_back(to_utf8(c));
  }
  return characters;
}

const Line& line_of(std::span<const Row> rows, const Style& style, std::uint32_t square) {
  return rows[rows.size() == 1 ? 0 : style.layout->places()[square].row].line;
}

class Reader {
 public:
  Reader(const TextFile& file, const RefereeOptions& options)
      : file_(file),
        limits_{Quota::chosen(options, 2), effort::chosen(options)},
        chosen_(chosen_style()),
        style_(chosen_) {}

  TypedCases read() {
    const std::vector<Line> lines = content_of(file_);
    const auto is_plain = [](const Line& line) {
      return !starts_layout(line) && !ends_layout(line);
    };
    for (auto at = lines.begin(); at != lines.end();) {
      if (ends_layout(*at)) {
        style_ = chosen_;
        ++at;
      } else if (starts_layout(*at)) {
        const TypedLayout typed = take_layout(file_, {at, lines.end()});
        style_ = {typed.layout, typed.alphabet};
        for (const auto& [line, cells] : typed.puzzles)
          add(line, style_, {givens_in({{{line}}}, cells, style_)});
        at += static_cast<std::ptrdiff_t>(typed.lines);
      } else {
        const auto end = std::find_if_not(at, lines.end(), is_plain);
        read_rows(rows_of(file_, {at, end}, style_));
        at = end;
      }
    }
    return std::move(typed_);
  }

 private:
  void note_once(const std::string& kind, const Line& line, const std::string& text) {
    if (noted_.insert(kind).second)
      typed_.notes.push_back(fmt::format("{}: {}", file_.place(line.number), text));
  }

  void note_aside(const Line& line, std::string_view aside) {
    note_once("aside", line,
              fmt::format("{} is ignored, as is any other text beside a puzzle", cited(aside)));
  }

  // A rating on a line of its own, under a large puzzle.
  [[nodiscard]] bool is_rating(const Row& row) const {
    const std::vector<std::string_view> parts = split(trimmed(row.line.text), '.');
    return after_large_puzzle_ && parts.size() == 2 && parts[1].size() == 1 &&
           std::ranges::all_of(
               parts, [](auto part) { return parse_number<std::uint8_t>(part).has_value(); });
  }

  void read_rows(std::span<const Row> rows) {
    while (!rows.empty()) {
      const auto title = std::ranges::find_if(rows, &Row::is_title);
      const std::vector<Row> grids = without_spacers({rows.begin(), title});
      for (std::span run(grids); !run.empty();) {
        // Empty rows at the end, too few for a grid, unless as many may have stood above it.
        if (!grids[0].is_empty() && run.size() < run[0].cells.size() &&
            std::ranges::all_of(run, &Row::is_empty) && run[0].cells.size() <= most_glyphs) {
          break;
        }
        if (is_rating(run[0])) note_aside(run[0].line, trimmed(run[0].line.text));
        run = run.subspan(is_rating(run[0]) ? 1 : read_grid(run));
      }
      if (title == rows.end()) break;
      typed_.notes.push_back(file_.title_note(title->line));
      rows = {title + 1, rows.end()};
    }
  }

  // Returns how many rows it took.
  std::size_t read_grid(std::span<const Row> rows) {
    const Line& line = rows[0].line;
    if (!rows[0].aside.empty()) note_aside(line, rows[0].aside);
    if (const std::optional<PlacedMarks> placed = take_placed_marks(file_, rows, style_)) {
      add(line, placed->style, clues_of(placed->marks));
      after_large_puzzle_ = placed->style.layout->glyphs() > 4;
      return placed->rows;
    }
    const TypedGrid grid = take_grid(file_, rows, style_.layout);
    const bool is_marked = are_marks(grid.cells, grid.layout->glyphs(), style_.alphabet);
    Style style{grid.layout, style_.alphabet};
    if (!style.alphabet) {
      style.alphabet = guessed_alphabet(line, is_marked ? characters_in(grid.cells) : grid.cells,
                                        grid.layout->glyphs());
    }
    if (style.alphabet->size() != grid.layout->glyphs()) {
      file_.refuse(line, fmt::format("this puzzle needs {} glyphs, but --glyphs gives {}",
                                     grid.layout->glyphs(), style.alphabet->size()));
    }
    style.is_listed =
        grid.rows == 1 && (rows.size() > 1 || !typed_.puzzles.empty() || PbFirstLine() > 1);
    rows = rows.first(grid.rows);
    Clues clues = is_marked ? clues_of(marks_of(rows, grid.cells, style))
                            : Clues{givens_in(rows, grid.cells, style)};
    if (grid.boxes_are_a_guess) style.layout = likelier_boxes(line, grid.layout, clues.givens);
    add(line, style, std::move(clues));
    after_large_puzzle_ = grid.layout->glyphs() > 4;
    return grid.rows;
  }

  AlphabetPtr guessed_alphabet(const Line& line, std::span<const std::string> cells,
                               std::uint32_t glyphs) {
    Guess guess = guess_alphabet(cells, glyphs);
    if (guess.rival) {
      note_once("glyphs", line,
                fmt::format("the glyphs are taken to be {}; if they are {}, say so with --glyphs",
                            guess.alphabet.text(), guess.rival->text()));
    }
    if (!last_guess_ || *last_guess_ != guess.alphabet) {
      last_guess_ = std::make_shared<const Alphabet>(std::move(guess.alphabet));
    }
    return last_guess_;
  }

  // Boxes lie flat, unless the givens allow only upright ones.
  LayoutPtr likelier_boxes(const Line& line, const LayoutPtr& flat, const Cells& givens) {
    const LayoutPtr upright = boxes({flat->box()->columns, flat->box()->rows});
    const bool is_upright = defect_of(*flat, givens) && !defect_of(*upright, givens);
    const Box box = *(is_upright ? upright : flat)->box();
    note_once(
        fmt::format("{}x{}", box.rows, box.columns), line,
        fmt::format("a box is taken to have {0} rows and {1} columns; if not, draw the borders "
                    "or give --layout {2}:{1}x{0}",
                    box.rows, box.columns, flat->name()));
    return is_upright ? upright : flat;
  }

  [[nodiscard]] Cells givens_in(std::span<const Row> rows, const std::vector<std::string>& cells,
                                const Style& style) const {
    Cells givens(cells.size());
    for (std::uint32_t square = 0; square < cells.size(); ++square) {
      const std::optional<std::uint8_t> value = style.alphabet->value_of(cells[square]);
      if (!value) {
        file_.refuse(line_of(rows, style, square),
                     fmt::format("{} at {} is neither one of the glyphs {} nor a mark for an empty "
                                 "square. --glyphs can name other glyphs",
                                 cited(cells[square]), style.layout->square_name(square),
                                 shortened(style.alphabet->text(), 80)));
      }
      givens[square] = *value;
    }
    return givens;
  }

  // A square that is marked as empty may have any glyph.
  [[nodiscard]] std::vector<std::uint64_t> marks_of(std::span<const Row> rows,
                                                    const std::vector<std::string>& cells,
                                                    const Style& style) const {
    std::vector<std::uint64_t> marks(cells.size(), UINT64_MAX);
    for (std::uint32_t square = 0; square < cells.size(); ++square) {
      if (const std::optional<std::uint64_t> listed = marks_in(cells[square], *style.alphabet)) {
        marks[square] = *listed;
      } else if (style.alphabet->value_of(cells[square]) != 0) {
        file_.refuse(
            line_of(rows, style, square),
            fmt::format(
                "{} at {} is not a list of pencil marks: use only the glyphs {}, each at most once",
                cited(cells[square]), style.layout->square_name(square),
                shortened(style.alphabet->text(), 80)));
      }
    }
    return marks;
  }

  void add(const Line& line, const Style& style, Clues clues) {
    if (!clues.struck.empty()) {
      note_once("marks", line,
                "this is read as pencil marks: each square may hold only the glyphs listed for it");
    }
    limits_.quota.require_room(clues.givens.size(), file_, line);
    typed_.puzzles.push_back(
        {make_case(style, std::move(clues.givens), limits_, std::move(clues.struck)), line.number});
  }

  const TextFile& file_;
  SearchCase::SearchLimits limits_;
  Style chosen_;
  Style style_;  // what holds at this point of the file
  AlphabetPtr last_guess_;
  bool after_large_puzzle_ = false;
  std::set<std::string> noted_;
  TypedCases typed_;
};

}  // namespace

Style chosen_style() {
  const std::optional<std::string> layout = RefereeOptions::setting("layout");
  Style style = layout ? layout_named(*layout) : Style{};
  if (const std::optional<std::string> glyphs = RefereeOptions::setting("glyphs")) {
    try {
      style.alphabet = std::make_shared<const Alphabet>(Alphabet::parse(*glyphs));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("--glyphs: {}", error.what()));
    }
    if (style.layout && style.layout->glyphs() != style.alphabet->size()) {
      throw UsageError(fmt::format("--layout needs {} glyphs, but --glyphs gives {}",
                                   style.layout->glyphs(), style.alphabet->size()));
    }
  }
  return style;
}

TypedCases read_cases(const TextFile& file, const RefereeOptions& options) {
  for (const char* name : {"solutions", "difficulty"}) {
    if (RefereeOptions::setting(name))
      throw UsageError(fmt::format("--{} is for generated puzzles only", name));
  }
  return Reader(file, options).read();
}

}  // namespace pb::sudoku
