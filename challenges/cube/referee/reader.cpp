#include "challenges/cube/referee/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "challenges/cube/referee/labelled_faces.hpp"
#include "challenges/cube/referee/notation.hpp"
#include "challenges/cube/referee/sticker_text.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb::cube {
namespace {

// More than the largest file can hold without brackets.
constexpr std::size_t most_moves_in_a_file = 100'000'000;

struct Row {
  const Line* line;
  std::string body;                       // blanked where the line has a label
  std::optional<std::u32string> symbols;  // if it could be stickers

  [[nodiscard]] std::size_t length() const { return symbols ? symbols->size() : 0; }
};

bool is_letter(char32_t c) {
  return c < 0x80 ? std::isalpha(static_cast<int>(c)) != 0 : !is_prime_mark(c);
}

// Words, and not a scramble with a slip in it or stickers in other colours.
bool is_prose(std::string_view text) {
  const std::u32string characters = to_utf32(text);
  const auto letters = std::ranges::count_if(characters, is_letter);
  const auto foreign = std::ranges::count_if(
      characters, [](char32_t c) { return is_letter(c) && !is_notation_letter(c); });
  const auto words = split(text, ' ');
  const bool has_word = std::ranges::any_of(words, [](std::string_view word) {
    return std::ranges::count_if(to_utf32(word), is_letter) >= 3;
  });
  const bool few_colours =
      letters > 20 && std::set(characters.begin(), characters.end()).size() <= 9;
  return has_word && !few_colours && foreign >= 2 && 4 * foreign >= letters;
}

// Timers number their scrambles "1." or "1)", and people write "Scramble:" and "// a comment".
std::string without_label(std::string text) {
  text.erase(std::min(text.find("//"), text.size()));
  const std::size_t start = std::min(text.find_first_not_of(" \t"), text.size());
  std::size_t end = text.find_first_not_of("0123456789", start);
  if (end == start || end == std::string::npos ||
      std::string_view(".):").find(text[end]) == std::string_view::npos) {
    end = text.find(':');
    if (end == std::string::npos || !is_prose(text.substr(0, end))) return text;
  }
  if (trimmed(std::string_view(text).substr(end + 1)).empty()) return text;
  return std::string(to_utf32(text.substr(0, end + 1)).size(), ' ') + text.substr(end + 1);
}

std::size_t digits_in(const Row& row) {
  return row.symbols
             ? std::ranges::count_if(*row.symbols, [](char32_t c) { return c >= '0' && c <= '9'; })
             : 0;
}

// Letters alone are a scramble too. But nobody runs twenty moves together without a prime or a 2.
bool is_sticker_line(const Row& row) {
  if (row.length() <= 20) return false;
  const std::size_t digits = digits_in(row);
  if (digits > 0) return 4 * digits > 3 * row.length();
  const auto gaps = static_cast<std::size_t>(std::ranges::count_if(
      trimmed(row.body), [](char c) { return c == ' ' || c == ',' || c == '\t' || c == ';'; }));
  return 2 * gaps < row.length() || (row.length() >= 52 && row.length() <= 56);
}

class Reader {
 public:
  explicit Reader(const TextFile& file) : file_(file) {
    for (const Line& line : file.lines) {
      Row row{&line, without_label(line.text)};
      row.symbols = sticker_symbols(to_utf32(row.body));
      // A line with nothing else is the border of a net, or a rule between puzzles.
      if (row.symbols && row.symbols->empty()) continue;
      rows_.push_back(std::move(row));
      lines_.push_back(&line);
    }
  }

  TypedCubes read() {
    for (std::size_t at = 0; at < rows_.size();) {
      if (const auto labelled = labelled_cube(file_, std::span(lines_).subspan(at))) {
        if (labelled->note) result_.notes.push_back(*labelled->note);
        add(labelled->reading, *lines_[at]);
        at += labelled->lines;
      } else if (const StickerOrder* layout = layout_at(at)) {
        add_stickers(at, layout->row_lengths.size(), layout->order);
        at += layout->row_lengths.size();
        refuse_extra_row(at, *layout);
      } else {
        read_single(at++);
      }
    }
    if (result_.cases.empty()) {
      throw UsageError(
          fmt::format("{} holds no cube: give a scramble such as R U2 F', 54 stickers, or a net "
                      "(the cube unfolded)",
                      file_.name));
    }
    return std::move(result_);
  }

 private:
  // How many rows from `at` on have the layout's lengths.
  [[nodiscard]] std::size_t rows_that_fit(std::size_t at, const StickerOrder& layout) const {
    std::size_t count = 0;
    while (count < layout.row_lengths.size() && at + count < rows_.size() &&
           rows_[at + count].length() == layout.row_lengths[count]) {
      ++count;
    }
    return count;
  }

  [[nodiscard]] std::u32string symbols_of(std::size_t at, std::size_t rows) const {
    std::u32string symbols;
    for (std::size_t i = at; i < at + rows; ++i) symbols += *rows_[i].symbols;
    return symbols;
  }

  [[nodiscard]] const StickerOrder* layout_at(std::size_t at) const {
    for (const StickerOrder& layout : multi_line_layouts()) {
      const std::size_t rows = layout.row_lengths.size();
      if (rows_that_fit(at, layout) < rows) continue;
      // Six lines of nine could as well be six short scrambles.
      if (!layout.order.empty()) return &layout;
      const Reading reading = read_stickers(symbols_of(at, rows), {});
      if (reading.centres_differ && !reading.stray) return &layout;
    }
    return nullptr;
  }

  // Rows such as "UUU" are valid scrambles, so a net with a slip in it must be caught by its shape.
  void refuse_broken_net(std::size_t at) const {
    if (rows_[at].length() == 0 || rows_[at].length() > 13) return;
    int narrow = 0;
    int wide_lines = 0;
    int twelves_over_nines = 0;
    for (std::size_t i = at; i < std::min(at + 9, rows_.size()) && layout_at(i) == nullptr; ++i) {
      const std::size_t length = rows_[i].length();
      const bool has_half_turns = digits_in(rows_[i]) % std::max<std::size_t>(length, 1) != 0;
      if (has_half_turns || length > 24) continue;
      narrow += length == 3 ? 1 : 0;
      wide_lines += length >= 8 ? 1 : 0;
      twelves_over_nines += (length == 12 ? 1 : 0) - (length == 9 ? 1 : 0);
    }
    if (narrow < 2 || wide_lines < 2) return;

    const StickerOrder& layout = multi_line_layouts()[twelves_over_nines > 0 ? 1 : 0];
    const std::size_t good = rows_that_fit(at, layout);
    if (at + good == rows_.size()) {
      file_.refuse(*rows_.back().line, fmt::format("the {} ends after {} of its {} rows",
                                                   layout.name, good, layout.row_lengths.size()));
    }
    const Row& row = rows_[at + good];
    file_.refuse(*row.line, fmt::format("row {} of a {} must have {} stickers, but this is '{}'",
                                        good + 1, layout.name, layout.row_lengths[good],
                                        shortened(trimmed(row.body), 60)));
  }

  void refuse_extra_row(std::size_t at, const StickerOrder& layout) const {
    if (at == rows_.size() || rows_[at].length() != layout.row_lengths.back() ||
        layout_at(at) != nullptr || rows_[at].line->number != rows_[at - 1].line->number + 1 ||
        is_prose(rows_[at].body)) {
      return;
    }
    refuse_broken_net(at);
    file_.refuse(*rows_[at].line, fmt::format("the {} above already has all its rows; if this is a "
                                              "scramble, put a blank line before it",
                                              layout.name));
  }

  void read_single(std::size_t at) {
    const Row& row = rows_[at];
    if (at + 1 < rows_.size() && is_prose(row.body) &&
        (result_.cases.empty() || layout_at(at + 1) != nullptr ||
         labelled_cube(file_, std::span(lines_).subspan(at + 1)))) {
      result_.notes.push_back(fmt::format("{}: '{}' is taken as a title",
                                          file_.place(row.line->number),
                                          shortened(trimmed(row.body), 60)));
      return;
    }
    refuse_broken_net(at);
    if (!is_sticker_line(row) || is_prose(row.body)) return add_scramble(row);
    if (row.length() != sticker_count) {
      file_.refuse(
          *row.line,
          fmt::format("this has {} stickers, not 54; if it is a scramble, put it in brackets",
                      row.length()));
    }
    add_stickers(at, 1, {});
  }

  void add_scramble(const Row& row) {
    try {
      Scramble scramble = parse_scramble(to_utf32(row.body));
      moves_ += scramble.length;
      if (moves_ > most_moves_in_a_file) {
        file_.refuse(*row.line, fmt::format("the scrambles so far are past the limit of {} moves",
                                            format_count(most_moves_in_a_file)));
      }
      result_.cases.push_back(Puzzle::solvable(scramble.cube));
      result_.cases.back().scramble = std::move(scramble.turns);
      result_.sources.push_back({row.line->number});
    } catch (const NotationError& error) {
      const std::size_t colon = row.line->text.find(':');
      if (colon != std::string::npos &&
          sticker_symbols(to_utf32(row.line->text.substr(colon + 1))).value_or(U"").size() == 9) {
        file_.refuse(*row.line,
                     "if this is a face, label it Up, Down, Left, Right, Front or Back; as a "
                     "scramble, " +
                         std::string(error.what()));
      }
      file_.refuse(*row.line, fmt::format("{}{}", error.what(),
                                          is_prose(row.body) ? "; start a comment with #" : ""));
    }
  }

  void add_stickers(std::size_t at, std::size_t rows, std::span<const int> order) {
    const std::u32string symbols = symbols_of(at, rows);
    const Reading reading = read_stickers(symbols, order);
    if (reading.stray) {
      std::size_t column = *reading.stray;
      while (column >= rows_[at].length()) column -= rows_[at++].length();
      file_.refuse(*rows_[at].line, fmt::format("sticker {} is '{}', but no centre has that colour",
                                                column + 1, to_utf8(symbols[*reading.stray])));
    }
    add(reading, *rows_[at].line);
  }

  void add(const Reading& reading, const Line& line) {
    result_.cases.push_back(reading.defect ? Puzzle{.cube = reading.cube, .legal = false}
                                           : Puzzle::solvable(reading.cube));
    result_.cases.back().hold = reading.hold;
    result_.sources.push_back({line.number, reading.defect, reading.centres_differ});
  }

  const TextFile& file_;
  std::vector<Row> rows_;
  std::vector<const Line*> lines_;  // of each row
  std::size_t moves_ = 0;
  TypedCubes result_;
};

}  // namespace

TypedCubes read_cubes(const TextFile& file) { return Reader(file).read(); }

}  // namespace pb::cube
