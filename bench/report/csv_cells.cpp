#include "report/csv_cells.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb {
namespace {

// A spreadsheet makes 007 into 7, 1-2 into a date and 1e5 into 100000. A plain number survives.
bool would_be_converted(std::string_view text) {
  const bool has_digit = text.find_first_of("0123456789") != std::string_view::npos;
  if (!has_digit || text.find_first_not_of("0123456789 .,:/-+eE%$()") != std::string_view::npos)
    return false;
  return text.find_first_not_of("0123456789") != std::string_view::npos || text.size() > 11 ||
         (text.size() > 1 && text.front() == '0');
}

}  // namespace

bool starts_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
      [&](std::string_view sign) { return text.starts_with(sign); });
}

// An apostrophe is how spreadsheets mark text. Where the list separator is a semicolon, a new cell
// starts after each one, quoted or not.
std::string text_cell(std::string_view raw) {
  const std::string text = printable(raw);
  std::string cell = starts_formula(text) || would_be_converted(text) ? "'" : "";
  for (std::size_t i = 0; i < text.size(); ++i) {
    cell += text[i];
    if (text[i] == '"') cell += '"';
    if (text[i] == ';' && starts_formula(std::string_view(text).substr(i + 1))) cell += '\'';
  }
  return cell.find_first_of("\",;") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace pb
