#include "support/table_cells.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb {
namespace {

bool has_unquoted(std::string_view text, char wanted) {
  bool quoted = false;
  // Indentation is not a cell.
  for (const char c : trimmed(text)) {
    if (c == '"') quoted = !quoted;
    if (c == wanted && !quoted) return true;
  }
  return false;
}

// Takes a cell in quotes from the front of `rest`. Inside, a doubled quote stands for one.
std::optional<std::string> take_quoted(std::string_view& rest) {
  std::string cell;
  while (rest.starts_with('"')) {
    const std::size_t end = rest.find('"', 1);
    if (end == std::string_view::npos) return std::nullopt;
    cell += rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    if (rest.starts_with('"')) cell += '"';
  }
  return cell;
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

std::vector<std::string> cells_of(const TextFile& file, const Line& line, char delimiter) {
  const std::string ends = delimiter == ' ' ? " \t" : std::string(1, delimiter);
  std::vector<std::string> cells;
  for (std::string_view rest = line.text;; rest.remove_prefix(1)) {
    rest.remove_prefix(
        std::min(rest.find_first_not_of(delimiter == '\t' ? " " : " \t"), rest.size()));
    const std::optional<std::string> quoted = take_quoted(rest);
    if (!quoted) file.refuse(line, "a quote is never closed");
    const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
    cells.emplace_back(trimmed(*quoted + std::string(rest.substr(0, end))));
    rest.remove_prefix(end);
    if (rest.empty() || (delimiter == ' ' && trimmed(rest).empty())) return cells;
  }
}

bool is_rule(std::string_view text) {
  text = trimmed(text);
  return text.size() >= 3 && text.find_first_not_of("-=_*") == std::string_view::npos;
}

}  // namespace pb
