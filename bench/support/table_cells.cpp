#include "support/table_cells.hpp"

#include <csv.h>

#include <algorithm>

#include "support/text.hpp"

namespace pb {
namespace {

// One line as libcsv reads it. A quote that does not start a cell is an ordinary character.
class ParsedLine {
 public:
  // A cell ends at `delimiter`, and at whatever `ends_cell` picks.
  ParsedLine(std::string_view text, char delimiter, int (*ends_cell)(unsigned char)) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, delimiter);
    csv_set_term_func(&parser, ends_cell);
    // Otherwise it would skip the blanks that end a cell.
    if (ends_cell(' ') != 0) csv_set_space_func(&parser, [](unsigned char /*c*/) { return 0; });
    csv_parse(&parser, text.data(), text.size(), add_cell, add_end, this);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    is_closed = csv_fini(&parser, add_cell, nullptr, this) == 0;
    csv_free(&parser);
  }

  std::vector<std::optional<std::string>> cells;  // nothing for one that is empty and has no quotes
  std::string ends;                               // what `ends_cell` picked
  bool is_closed = true;

 private:
  static void add_cell(void* text, std::size_t size, void* self) {
    auto& cell = static_cast<ParsedLine*>(self)->cells.emplace_back();
    if (text != nullptr) cell = trimmed({static_cast<const char*>(text), size});
  }

  static void add_end(int c, void* self) {
    static_cast<ParsedLine*>(self)->ends += static_cast<char>(c);
  }
};

int is_nothing(unsigned char /*c*/) { return 0; }
int is_blank(unsigned char c) { return c == ' ' || c == '\t' ? 1 : 0; }
int is_any_delimiter(unsigned char c) { return c == ';' || c == ',' ? 1 : is_blank(c); }

ParsedLine parsed(std::string_view text, char delimiter) {
  return delimiter == ' ' ? ParsedLine(text, '\0', is_blank)
                          : ParsedLine(text, delimiter, is_nothing);
}

bool has_unquoted(std::string_view text, char wanted) {
  // Indentation is not a cell.
  text = trimmed(text);
  return text.find(wanted) != std::string_view::npos &&
         (text.find('"') == std::string_view::npos ||
          ParsedLine(text, '\0', is_any_delimiter).ends.find(wanted) != std::string::npos);
}

}  // namespace

std::vector<Line> table_rows(const TextFile& file) {
  std::vector<Line> rows;
  for (const Line& line : file.whole_lines()) {
    if (trimmed(line.text).starts_with('#')) continue;
    const std::string padded = replaced(line.text, "\t", " ") + " ";
    std::string_view rest = std::string_view(line.text).substr(0, padded.find(" # "));
    // "Cut / weld" is a name.
    const bool has_names =
        std::ranges::any_of(rest, [](unsigned char c) { return std::isalpha(c) != 0; });
    for (std::size_t cut = rest.find(" / "); !has_names && cut != std::string_view::npos;
         cut = rest.find(" / ")) {
      rows.push_back({line.number, std::string(rest.substr(0, cut))});
      rest.remove_prefix(cut + 3);
    }
    rows.push_back({line.number, std::string(rest)});
  }
  return rows;
}

char delimiter_of(std::span<const Line> lines) {
  for (const char delimiter : {'\t', ';', ','}) {
    const auto having = std::ranges::count_if(
        lines, [&](const Line& line) { return has_unquoted(line.text, delimiter); });
    if (having > 0 && 2 * static_cast<std::size_t>(having) >= lines.size()) return delimiter;
  }
  return ' ';
}

bool ends_in_quotes(std::string_view text, char delimiter) {
  return !parsed(text, delimiter).is_closed;
}

std::vector<std::string> cells_of(const TextFile& file, const Line& line, char delimiter) {
  ParsedLine row = parsed(line.text, delimiter);
  if (!row.is_closed) file.refuse(line, "a quote is never closed");
  std::vector<std::string> cells;
  for (std::optional<std::string>& cell : row.cells) {
    if (cell || delimiter != ' ') cells.push_back(std::move(cell).value_or(""));
  }
  if (cells.empty()) cells.emplace_back();
  return cells;
}

std::vector<std::vector<std::string>> exact_rows(std::string_view text, char delimiter) {
  using Rows = std::vector<std::vector<std::string>>;
  const auto add_cell = [](void* cell, std::size_t size, void* all) {
    static_cast<Rows*>(all)->back().emplace_back(static_cast<const char*>(cell), size);
  };
  const auto end_row = [](int /*c*/, void* all) { static_cast<Rows*>(all)->emplace_back(); };
  Rows rows(1);
  csv_parser parser{};
  csv_init(&parser, CSV_APPEND_NULL);
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, is_nothing);
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
  csv_fini(&parser, add_cell, end_row, &rows);
  csv_free(&parser);
  rows.pop_back();
  return rows;
}

bool is_rule(std::string_view text) {
  text = trimmed(text);
  return text.size() >= 3 && text.find_first_not_of("-=_*") == std::string_view::npos;
}

}  // namespace pb
