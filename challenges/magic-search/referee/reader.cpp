#include "challenges/magic-search/referee/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/magic-search/referee/case.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::magic_search {
namespace {

constexpr std::int32_t largest_order = 100;

struct Row {
  Line line;
  std::vector<std::string> cells;
  char delimiter = ' ';

  [[nodiscard]] bool is_prose() const {
    const auto is_cell = [](const std::string& cell) {
      return cell.find_first_not_of("0123456789.-_?*") == std::string::npos;
    };
    const auto prose = std::ranges::count_if(cells, std::not_fn(is_cell));
    const auto empty = std::ranges::count(cells, "");
    if (delimiter != ' ') return prose > 0 && prose + empty == std::ssize(cells);
    return prose > 0 && (2 * prose >= std::ssize(cells) - empty || !is_cell(cells.front()));
  }
};

// Box-drawing characters become their ASCII look-alikes.
std::string plain_box(std::string_view text) {
  std::string plain;
  for (const char32_t c : to_utf32(text)) {
    const bool upright = c == U'│' || c == U'┃' || c == U'║';
    plain += upright ? "|" : c >= 0x2500 && c <= 0x257f ? "+" : to_utf8(c);
  }
  return plain;
}

bool is_border(std::string_view text) {
  return text.find_first_not_of("+-=|: \t") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos ||
          text.find_first_of("+=") != std::string_view::npos);
}

Row row_of(const TextFile& file, Line line, bool tabs_matter) {
  std::string_view text = line.text;
  if (text.find('|') != std::string_view::npos) {
    text = trimmed(text);
    if (text.starts_with('|')) text.remove_prefix(1);
    if (text.ends_with('|')) text.remove_suffix(1);
    // The bars may be around the whole row only.
    const char delimiter =
        words_of(text).size() > 1 && text.find('|') == std::string::npos ? ' ' : '|';
    std::vector cells = cells_of(file, {line.number, std::string(trimmed(text))}, delimiter);
    return {std::move(line), std::move(cells), '|'};
  }
  const std::size_t mark = text.find_first_of(",;");
  const char delimiter = mark != std::string_view::npos                        ? text[mark]
                         : tabs_matter && text.find('\t') != std::string::npos ? '\t'
                                                                               : ' ';
  std::vector cells = cells_of(
      file, {line.number, std::string(delimiter == '\t' ? text : trimmed(text))}, delimiter);
  return {std::move(line), std::move(cells), delimiter};
}

std::vector<Row> rows_of(const TextFile& file) {
  // Where empty cells are marked, a tab is only a blank.
  const bool tabs_matter = std::ranges::none_of(file.lines, [](const Line& line) {
    const std::vector<std::string_view> words = words_of(line.text);
    return std::ranges::count(words, ".") + std::ranges::count(words, "0") > 0;
  });
  std::vector<Row> rows;
  for (Line& line : table_rows(file)) {
    line.text = plain_box(line.text);
    const bool is_blank =
        trimmed(line.text).empty() && (!tabs_matter || std::ranges::count(line.text, '\t') < 2);
    if (is_blank || is_border(line.text)) continue;
    rows.push_back(row_of(file, std::move(line), tabs_matter));
  }

  // Order 3 may be run together, as in "2.6".
  const auto is_run = [](const Row& row) {
    return row.cells.size() == 1 && row.cells[0].size() == 3;
  };
  const auto has_dot = [](const Row& row) { return row.cells[0].find('.') != std::string::npos; };
  if (rows.size() % 3 == 0 && std::ranges::all_of(rows, is_run) &&
      std::ranges::any_of(rows, has_dot)) {
    for (Row& row : rows) {
      const std::string run = row.cells[0];
      row.cells = {run.substr(0, 1), run.substr(1, 1), run.substr(2)};
    }
  }
  return rows;
}

class Reader {
 public:
  Reader(const TextFile& file, const RefereeOptions& options)
      : file_(file),
        limits_{Quota::chosen(options, 0), effort::chosen(options)},
        rows_(rows_of(file)) {}

  TypedCases read() {
    for (std::size_t at = 0; at < rows_.size();) {
      const Row& row = rows_[at];
      const bool is_lone = row.delimiter != '|' && row.cells.size() == 1;
      if (row.is_prose()) {
        if (at + 1 == rows_.size() ||
            (at > 0 && is_lone && !rows_[at - 1].is_prose() && rows_[at - 1].cells.size() == 1))
          file_.refuse(row.line, "this is neither an order nor a row of a grid");
        typed_.notes.push_back(file_.title_note(rows_[at++].line));
      } else if (is_lone && !starts_tab_grid(at)) {
        read_order(rows_[at++]);
      } else {
        at += read_grid(std::span(rows_).subspan(at));
      }
    }
    return std::move(typed_);
  }

 private:
  // An editor may have taken the tabs off the end of the first row.
  [[nodiscard]] bool starts_tab_grid(std::size_t at) const {
    return at + 1 < rows_.size() && rows_[at + 1].delimiter == '\t' &&
           rows_[at + 1].line.number == rows_[at].line.number + 1;
  }

  void add(const Line& line, std::int32_t order, Cells givens) {
    limits_.quota.require_room(givens.size() * sizeof(std::uint32_t), file_, line);
    typed_.puzzles.push_back({make_case(order, std::move(givens), limits_), line.number});
  }

  void require_order(const Line& line, std::int64_t order) const {
    if (order <= largest_order) return;
    file_.refuse(line, fmt::format("the order is past the limit of {}", largest_order));
  }

  void read_order(const Row& row) {
    const std::string& word = row.cells.front();
    const std::optional<std::int32_t> order = parse_number<std::int32_t>(word);
    const bool is_digits = word.find_first_not_of("0123456789") == std::string::npos;
    if (!order && !is_digits) file_.refuse(row.line, cited(word) + " is not an order, such as 4");
    require_order(row.line, order.value_or(INT32_MAX));
    add(row.line, *order, Cells(*order > 0 ? *order * *order : 0));
  }

  [[nodiscard]] std::uint32_t given_in(const Row& row, const std::string& cell) const {
    if (cell.find_first_not_of(".-_?*") == std::string::npos) return 0;
    if (const auto given = parse_number<std::uint32_t>(cell)) return *given;
    file_.refuse(row.line, cited(cell) + " is not a number from 1 up, or a mark for an empty cell");
  }

  // Returns how many rows it took.
  std::size_t read_grid(std::span<const Row> rows) {
    const Row& first = rows.front();
    const bool is_tabbed =
        first.delimiter == '\t' || (first.delimiter == ' ' && first.cells.size() == 1);
    std::size_t order = first.cells.size();
    for (std::size_t i = 1; is_tabbed && i < rows.size() && i < std::max<std::size_t>(order, 2);
         ++i) {
      order = std::max(order, rows[i].cells.size());
    }
    require_order(first.line, static_cast<std::int64_t>(order));
    if (rows.size() < order) {
      file_.refuse(
          rows.back().line,
          fmt::format("the grid ends after {}, but its rows have {}: mark empty cells with . or 0",
                      counted(rows.size(), "row"), counted(order, "cell")));
    }

    Cells givens;
    for (const Row& row : rows.first(order)) {
      if (row.cells.size() != order && !(is_tabbed && row.cells.size() < order)) {
        file_.refuse(row.line,
                     fmt::format("this row has {}, but the one on line {} has {}",
                                 counted(row.cells.size(), "cell"), first.line.number, order));
      }
      for (const std::string& cell : row.cells) givens.push_back(given_in(row, cell));
      givens.resize(givens.size() + order - row.cells.size());
    }
    add(first.line, static_cast<std::int32_t>(order), std::move(givens));
    return order;
  }

  const TextFile& file_;
  SearchCase::SearchLimits limits_;
  std::vector<Row> rows_;
  TypedCases typed_;
};

}  // namespace

TypedCases read_cases(const TextFile& file, const RefereeOptions& options) {
  return Reader(file, options).read();
}

}  // namespace pb::magic_search
