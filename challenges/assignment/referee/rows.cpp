#include "challenges/assignment/referee/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "challenges/assignment/referee/amounts.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(word)) != words.end();
}

// As a spreadsheet shows one.
bool is_error(std::string_view cell) {
  return cell == "#N/A" ||
         (cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
          std::ranges::none_of(cell, [](char c) { return c >= 'a' && c <= 'z'; }));
}

Kind kind_of(std::string_view cell) {
  if (cell.empty()) return Kind::empty;
  if (is_amount(cell)) return Kind::amount;
  std::string_view bare = cell;
  for (const std::string_view sign : {"+", "-", "−"}) {
    if (cell.starts_with(sign)) bare.remove_prefix(sign.size());
  }
  if (is_one_of(bare, {"inf", "infinity", "∞"})) return Kind::infinity;
  const bool has_word =
      std::ranges::any_of(cell, [](unsigned char c) { return std::isalnum(c) != 0 || c >= 0x80; });
  return !has_word || is_error(cell) ||
                 is_one_of(bare, {"nan", "na", "n/a", "<na>", "null", "none", "–", "—"})
             ? Kind::unknown
             : Kind::name;
}

bool is_value(std::string_view cell) {
  const Kind kind = kind_of(cell);
  return kind == Kind::amount || kind == Kind::infinity;
}

// Its first cell is #DIV/0!, a name such as #1, or the # that heads a column of numbers.
bool only_looks_like_a_comment(const Line& line) {
  const std::string_view text = trimmed(line.text);
  const std::size_t end = text.find_first_of(" \t,;");
  if (!text.starts_with('#') || end == std::string_view::npos) return false;
  const std::string_view first = text.substr(0, end);
  if (first.find_first_not_of('#') == std::string_view::npos) {
    return text[end] != ' ' && text.find(text[end], end + 1) != std::string_view::npos;
  }
  return is_error(first) || is_amount(first.substr(1));
}

// A slash may be part of a name, so a line with any other text is cut only if it is the whole file.
bool has_rows_between_slashes(const Line& line, bool is_alone) {
  if (line.text.find(" / ") == std::string::npos) return false;
  return is_alone || std::ranges::all_of(words_of(line.text, " \t,;/"), is_value);
}

// Without the brackets of a table that was pasted from a program, and cut at " / ".
std::vector<Line> lines_of(const TextFile& file) {
  std::vector<Line> lines;
  std::ranges::copy_if(file.uncut, std::back_inserter(lines), only_looks_like_a_comment);
  std::vector<Line> rows = table_rows(file);
  for (Line& line : rows) {
    if (trimmed(line.text).starts_with('[') || trimmed(line.text) == "]") {
      for (const std::string_view row : words_of(line.text, "[]")) {
        if (row.find_first_not_of(" \t,") == std::string_view::npos) continue;
        lines.push_back({line.number, std::string(row)});
      }
    } else if (has_rows_between_slashes(line, rows.size() == 1)) {
      for (const std::string_view row : split(line.text, '/')) {
        lines.push_back({line.number, std::string(trimmed(row))});
      }
    } else {
      lines.push_back(std::move(line));
    }
  }
  std::ranges::stable_sort(lines, {}, &Line::number);
  return lines;
}

// Titles and headings have no say.
char delimiter_in(std::span<const Line> lines) {
  constexpr std::size_t enough = 1000;
  std::vector<Line> sample;
  std::size_t with_comma = 0;
  std::size_t with_blanks_too = 0;
  bool only_tabs = true;
  for (const Line& line : lines) {
    if (std::ranges::none_of(words_of(line.text, " \t,;\""), is_value)) continue;
    sample.push_back(line);
    only_tabs &=
        line.text.find('\t') != std::string::npos && line.text.find(' ') == std::string::npos;
    if (line.text.find(',') != std::string::npos) {
      ++with_comma;
      with_blanks_too += std::ranges::count_if(words_of(line.text), is_value) > 1 ? 1 : 0;
    }
    if (sample.size() == enough) break;
  }
  const char delimiter = delimiter_of(sample.empty() ? lines : sample);
  // A tab or a semicolon that only some rows have is part of a name.
  const auto has_it = [&](const Line& line) {
    return line.text.find(delimiter) != std::string::npos;
  };
  if (delimiter != ' ' && with_comma == sample.size() && !std::ranges::all_of(sample, has_it)) {
    return ',';
  }
  // The commas may be inside amounts that blanks separate.
  if (delimiter == ',' && with_comma > 0 && with_blanks_too == with_comma) return ' ';
  // A tab at the edge of a line is an empty cell.
  return delimiter == ' ' && only_tabs && !sample.empty() ? '\t' : delimiter;
}

Row row_of(const TextFile& file, const Line& line, char delimiter) {
  Row row{{line.number}, cells_of(file, line, delimiter)};
  for (const std::string& cell : row.cells) {
    row.kinds.push_back(kind_of(cell));
    if (!cell.empty()) row.width = row.kinds.size();
  }
  // There is room for a few columns of names.
  if (row.width > most_workers + 10) refuse_size(file, line);
  const auto count = [&](Kind kind) { return std::ranges::count(row.kinds, kind); };
  const auto values = count(Kind::amount) + count(Kind::infinity);
  const auto unknown = count(Kind::unknown);
  const auto names = count(Kind::name);
  row.is_pay = values > 0 ? values + unknown + 1 >= names : unknown > 1 && names <= 1;
  if (!row.is_pay) row.line.text = line.text;
  return row;
}

// "Total", if that is the row's name. In ",1,2,Total" above a table, it is a column's.
std::optional<std::string_view> summary_in(const Row& row, std::span<const Row> before) {
  if (!row.is_pay) return std::nullopt;
  const bool follows_pay = !before.empty() && before.back().is_pay;
  for (std::size_t column = 0; column < (follows_pay ? row.width : 1); ++column) {
    if (row.kind(column) != Kind::name) continue;
    return is_summary(row.cell(column)) ? std::optional(row.cell(column)) : std::nullopt;
  }
  return std::nullopt;
}

// In a file with a blank line after every row, those mean nothing.
void mark_gaps(std::span<Row> rows) {
  std::size_t spacing = SIZE_MAX;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    spacing = std::min(spacing, rows[i].line.number - rows[i - 1].line.number);
  }
  const auto shares_line = [&](std::size_t i) {
    return i > 0 && i < rows.size() && rows[i].line.number == rows[i - 1].line.number;
  };
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (!shares_line(i) && (shares_line(i - 1) || shares_line(i + 1))) {
      rows[i].gap = Gap::rule;
    } else if (rows[i].line.number - rows[i - 1].line.number <= std::max<std::size_t>(spacing, 1)) {
      rows[i].gap = rows[i].gap == Gap::rule ? Gap::border : Gap::none;
    }
  }
}

}  // namespace

std::size_t Row::filled() const { return kinds.size() - std::ranges::count(kinds, Kind::empty); }

Rows rows_of(const TextFile& file) {
  const std::vector<Line> lines = lines_of(file);
  Rows result{.delimiter = delimiter_in(lines)};
  Gap gap = Gap::blank;
  for (const Line& line : lines) {
    Row row = row_of(file, line, result.delimiter);
    if (is_rule(line.text)) {
      gap = Gap::rule;
    } else if (const auto name = summary_in(row, result.rows)) {
      result.notes.push_back(
          fmt::format("{}: the row {} is ignored", file.place(line.number), cited(*name)));
    } else if (row.width > 0) {
      row.gap = std::exchange(gap, Gap::blank);
      result.rows.push_back(std::move(row));
    }
  }
  mark_gaps(result.rows);
  return result;
}

bool is_summary(std::string_view name) {
  if (name.ends_with(':')) name.remove_suffix(1);
  return is_one_of(name, {"total", "totals", "grand total", "subtotal", "sum", "average", "mean"});
}

void refuse_size(const TextFile& file, const Line& line) {
  file.refuse(line,
              fmt::format("this table is past the limit of {} workers or jobs", most_workers));
}

}  // namespace pb::assignment
