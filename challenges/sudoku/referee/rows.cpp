#include "challenges/sudoku/referee/rows.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "challenges/sudoku/referee/glyphs.hpp"
#include "challenges/sudoku/referee/pencil_marks.hpp"
#include "scramblers/sudoku/layout.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

using Words = std::vector<std::string_view>;

constexpr auto absent = std::string_view::npos;

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

bool has_only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == absent;
}

// Box-drawing characters, wide digits, and what word processors make of dots, become ASCII.
std::string plain(std::string_view text) {
  std::string ascii;
  for (const char32_t c : to_utf32(text)) {
    const bool upright = c == U'│' || c == U'┃' || c == U'║' || c == U'¦';
    ascii += upright                      ? "|"
             : c >= 0x2500 && c <= 0x257f ? "="
             : c == U'…'                  ? "..."
             : c == U'·' || c == U'•'     ? "."
             : c >= U'０' && c <= U'９'   ? to_utf8(c - U'０' + '0')
                                          : to_utf8(c);
  }
  return ascii;
}

void add_characters(std::string_view word, std::vector<std::string>& cells) {
  for (const char32_t c : to_utf32(word)) cells.push_back(to_utf8(c));
}

// As in 53--7----.
bool has_dashes_for_empty(const Line& line) {
  return line.text.find("--") != absent && has_only(line.text, "123456789-| \t") &&
         line.text.find_first_of("123456789") != absent;
}

bool is_border(std::string_view text, std::size_t dashes_in_a_row) {
  if (!has_only(text, "+-=|!*.:'\\/ \t")) return false;
  if (text.find_first_of("+=") != absent) return true;
  const auto dashes = static_cast<std::size_t>(std::ranges::count(text, '-'));
  return text.find("--") != absent && (dashes != dashes_in_a_row || !has_only(text, "-| \t"));
}

bool is_whole_puzzle(std::string_view word, std::size_t own_squares) {
  const std::size_t length = word.size();
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(length)));
  if (!std::ranges::all_of(word, [](unsigned char c) {
        return std::isalnum(c) != 0 || marks_empty(std::string(1, static_cast<char>(c)));
      })) {
    return false;
  }
  if (length == 16) return has_only(word, "01234._*");
  return length > 16 && (length == own_squares || (side * side == length && usual_box(side)) ||
                         length == samurai()->squares() || length == hexamurai()->squares());
}

// A line of a table, or of a list with ratings. Returns false if it has no whole puzzle.
bool add_whole_puzzles(const Line& line, std::size_t own_squares, std::vector<Row>& rows) {
  const Words words = words_of(line.text, " \t,;|\":");
  Words puzzles;
  std::ranges::copy_if(words, std::back_inserter(puzzles),
                       [&](std::string_view word) { return is_whole_puzzle(word, own_squares); });
  if (puzzles.empty()) return false;
  // Sixteen characters may as well be part of a row, and 36 a name.
  const std::size_t longest = std::ranges::max(puzzles, {}, &std::string_view::size).size();
  if (longest == 16 && line.text.find_first_of(",;") == absent) return false;
  std::erase_if(puzzles, [&](std::string_view word) { return word.size() < longest; });
  const auto is_full = [](std::string_view word) { return word.find_first_of("._*?-") == absent; };
  const auto is_solution = [&](std::string_view word) {
    return is_full(word) &&
           static_cast<std::size_t>(std::ranges::count(word, '0')) <= (longest == 256   ? 16
                                                                       : longest == 768 ? 48
                                                                                        : 0);
  };
  const std::string_view first = puzzles.front();
  std::erase_if(puzzles, is_solution);
  if (puzzles.empty()) puzzles = {first};

  std::vector<std::string> others;
  for (const std::string_view word : words) {
    if (std::ranges::count(puzzles, word.data(), &std::string_view::data) == 0)
      others.emplace_back(word);
  }
  for (const std::string_view puzzle : puzzles) {
    rows.push_back({.line = line, .aside = joined(others, " ")});
    add_characters(puzzle, rows.back().cells);
  }
  return true;
}

// As in | 5 | 3 |   |, where each cell has bars of its own.
std::optional<std::vector<std::string>> boxed_cells(std::string_view text) {
  if (text.size() < 2 || !text.starts_with('|') || !text.ends_with('|')) return std::nullopt;
  std::vector<std::string> cells;
  for (const std::string_view part : split(text.substr(1, text.size() - 2), '|')) {
    if (trimmed(part).size() > 2 || words_of(part).size() > 1) return std::nullopt;
    if (!part.empty()) cells.emplace_back(trimmed(part));
  }
  return cells.size() < 4 ? std::nullopt : std::optional(cells);
}

void split_at_blanks(Row& row, bool has_long_cells) {
  const std::string_view text = trimmed(row.line.text);
  const Words words = words_of(text, " \t|!/");
  // "12 34" is four cells, but a long row of short words has a cell in each.
  const auto is_short = [](std::string_view word) { return word.size() <= 2; };
  const bool by_word =
      has_long_cells || (words.size() >= 7 && std::ranges::all_of(words, is_short));
  const auto add = [&](std::string_view part, std::vector<std::string>& cells) {
    for (const std::string_view word : words_of(part, " \t|!/")) {
      by_word ? static_cast<void>(cells.emplace_back(word)) : add_characters(word, cells);
    }
  };
  add(text, row.cells);
  const Words parts = words_of(text, text.find_first_of("|!") != absent ? "|!" : " \t");
  if (parts.size() < 2) return;
  std::vector<std::string> first_box;
  add(parts.front(), first_box);
  if (first_box.size() > 1) row.box_width = first_box.size();
}

Row row_of(const TextFile& file, const Line& line, bool tabs_matter, bool has_long_cells) {
  Row row{line};
  const std::size_t mark = line.text.find_first_of(",;");
  if (mark != absent || (tabs_matter && line.text.find('\t') != absent)) {
    row.delimiter = mark != absent ? line.text[mark] : '\t';
    // A title may have one quote.
    const bool is_quoted = std::ranges::count(line.text, '"') % 2 == 0;
    row.cells = cells_of(
        file, {line.number, is_quoted ? line.text : replaced(line.text, "\"", "'")}, row.delimiter);
    // A column with empty cells is often saved as decimals.
    for (std::string& cell : row.cells) {
      if (cell.ends_with(".0") && parse_number<unsigned>(cell.substr(0, cell.size() - 2)))
        cell.resize(cell.size() - 2);
    }
  } else if (std::optional cells = boxed_cells(trimmed(line.text))) {
    row.cells = std::move(*cells);
    row.delimiter = '|';
  } else {
    split_at_blanks(row, has_long_cells);
  }
  return row;
}

bool has_word(const Row& row) {
  return std::ranges::any_of(
      words_of(row.line.text, " \t,;:()[]\"'=!"), [&](std::string_view word) {
        if (row.delimiter != 0) return word.size() > 1 && is_letter(word[0]);
        if (word.ends_with('.')) word.remove_suffix(1);
        const auto letters = std::ranges::count_if(
            word, [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; });
        return letters > 1 && word.find('.') == absent && 2 * letters >= std::ssize(word);
      });
}

// A row of a table has at least a 4x4 grid's cells, and some cell that is one digit.
bool is_table_row(const Row& row) {
  constexpr std::size_t smallest_side = 4;
  const auto is_one_digit = [](const std::string& cell) {
    return cell.size() == 1 && std::isdigit(static_cast<unsigned char>(cell[0])) != 0;
  };
  return row.cells.size() >= smallest_side && std::ranges::any_of(row.cells, is_one_digit);
}

// As in "Puzzle", which a row of glyphs would not have.
bool has_capitalised_word(const std::string& text) {
  const auto starts_word = [](unsigned char a, unsigned char b) {
    return std::isupper(a) != 0 && std::islower(b) != 0;
  };
  return std::ranges::adjacent_find(text, starts_word) != text.end();
}

// A line with letters in it is a title unless it looks like a row of a grid whose glyphs are
// letters.
bool is_title(const std::vector<Row>& rows, std::size_t at) {
  // A grid that is no wider has digits for glyphs, unless it shows otherwise.
  constexpr std::size_t widest_of_digits = 9;
  const Row& row = rows[at];
  if (!row.aside.empty() || !has_word(row)) return false;
  if (row.delimiter != 0) return !is_table_row(row);
  const std::string& text = row.line.text;
  const bool marks_empty_squares = text.find_first_of("._*") != absent;
  if (!marks_empty_squares && has_capitalised_word(text)) return true;
  const bool is_whole_puzzle = row.cells.size() > most_glyphs && words_of(text).size() == 1;
  const auto is_of_same_grid = [&](std::size_t other) {
    return other < rows.size() && rows[other].cells.size() == row.cells.size() &&
           (row.cells.size() > widest_of_digits || marks_empty_squares ||
            std::ranges::any_of(rows[other].line.text, is_letter));
  };
  return !is_whole_puzzle && !is_of_same_grid(at - 1) && !is_of_same_grid(at + 1);
}

}  // namespace

std::vector<Line> content_of(const TextFile& file) {
  std::vector<Line> content;
  for (const Line& line : file.whole_lines()) {
    const std::string text = plain(std::string_view(line.text).substr(0, line.text.find('#')));
    const bool is_comment = line.text.find('#') != absent && trimmed(text).empty();
    if (is_comment || text.starts_with("```")) continue;
    std::string_view rest = text;
    for (std::size_t cut = rest.find(" / "); cut != absent; cut = rest.find(" / ")) {
      content.push_back({line.number, std::string(rest.substr(0, cut))});
      rest.remove_prefix(cut + 3);
    }
    content.push_back({line.number, std::string(rest)});
  }
  return content;
}

std::vector<Row> rows_of(const TextFile& file, std::span<const Line> lines, const Style& known) {
  const std::size_t own_squares = known.layout ? known.layout->squares() : 0;
  const bool has_long_glyphs = known.alphabet && known.alphabet->longest_name() > 1;
  // Where empty squares are marked, a tab is only a blank.
  const bool tabs_matter =
      std::ranges::any_of(
          lines, [](const Line& line) { return trimmed(line.text).find('\t') != absent; }) &&
      std::ranges::none_of(lines, [](const Line& line) {
        const Words words = words_of(line.text);
        return std::ranges::count_if(words, marks_empty) > 1 || std::ranges::count(words, "0") > 2;
      });
  const auto dashed = std::ranges::find_if(lines, has_dashes_for_empty);
  const std::size_t dashes_in_a_row =
      dashed == lines.end() ? 0 : row_of(file, *dashed, false, false).cells.size();

  const bool has_marks = has_words_of_marks(lines, known);
  const auto is_marked = [&](const Line& line) { return has_marks && is_row_of_marks(line); };

  std::vector<Row> rows;
  for (const Line& line : lines) {
    const bool is_blank =
        trimmed(line.text).empty() && (!tabs_matter || std::ranges::count(line.text, '\t') < 3);
    if (is_blank || is_border(line.text, dashes_in_a_row)) continue;
    if (add_whole_puzzles(line, own_squares, rows)) continue;
    Row row = row_of(file, line, tabs_matter, has_long_glyphs || is_marked(line));
    if (!row.is_empty() || row.cells.size() >= 4) rows.push_back(std::move(row));
  }
  const auto is_cell = [&](const std::string& cell) {
    return known.alphabet->value_of(cell).has_value();
  };
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const bool is_in_own_words = has_long_glyphs && std::ranges::all_of(rows[at].cells, is_cell);
    // Marks with letters in them can look like words, but a title is shorter than such a row.
    const bool is_in_marks = rows[at].cells.size() > 9 && is_marked(rows[at].line);
    rows[at].is_title = !is_in_own_words && !is_in_marks && is_title(rows, at);
  }
  return rows;
}

}  // namespace pb::sudoku
