#include "challenges/common/number_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_numeric(std::string_view text) {
  return text.find_first_not_of("0123456789+-., \t;\"xX*") == std::string_view::npos &&
         std::ranges::any_of(text, is_digit);
}

// "4,000" and "1,000,000", but not "3,4".
bool has_thousands(std::string_view word) {
  const std::vector<std::string_view> groups = split(word, ',');
  return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0] != "0" &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

// A comma is in a number if something else separates the numbers, or if it cannot be otherwise.
std::vector<std::string> numbers_in(std::string_view text, const NumberLines& form) {
  const std::vector<std::string_view> words = words_of(text, " \t;\"xX*");
  std::vector<std::string> numbers;
  for (std::string_view word : words) {
    while (word.ends_with(',')) word.remove_suffix(1);
    const std::vector<std::string_view> parts = words_of(word, ",");
    const bool is_one = has_thousands(word) && (words.size() > 1 || parts.size() != form.most ||
                                                parts[1].starts_with('0'));
    if (is_one) numbers.emplace_back();
    for (const std::string_view part : parts) {
      (is_one ? numbers.back() : numbers.emplace_back()) += part;
    }
  }
  return numbers;
}

std::int32_t number_from(std::string_view word, const TextFile& file, const Line& line) {
  const std::string_view plain = word.substr(word.starts_with('+') ? 1 : 0);
  if (const auto number = parse_number<std::int32_t>(plain)) return *number;
  const std::string_view digits = plain.substr(plain.starts_with('-') ? 1 : 0);
  const bool is_whole = !digits.empty() && std::ranges::all_of(digits, is_digit);
  file.refuse(line, fmt::format("{} is {}", cited(word),
                                is_whole ? "far past the limit" : "not a whole number"));
}

// A row of a table with one spoilt cell is no title.
bool could_be_title(std::string_view text) {
  const std::vector<std::string_view> cells = words_of(text, "\t,;");

  return !is_digit(trimmed(text).front()) && std::ranges::none_of(cells, is_numeric);
}

// Whether the line names the columns. Throws UsageError if it has them in another order.
bool is_heading(const TextFile& file, const Line& line, const NumberLines& form) {
  const std::string text = lower_case(line.text);
  const std::vector<std::string_view> cells = words_of(text, " \t,;");
  if (cells.size() != form.column_words.size() || text.find_first_of("\t,;") == std::string::npos)
    return false;
  bool names_columns = false;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const std::string& word = form.column_words[place];
    const auto named = std::ranges::find_if(
        cells, [&](std::string_view cell) { return cell.find(word) != std::string_view::npos; });
    if (word.empty() || named == cells.end()) continue;
    if (*named != cells[place])
      file.refuse(line, fmt::format("{} must be column {}", cited(*named), place + 1));
    names_columns = true;
  }
  return names_columns;
}

bool has_empty_cell(std::string_view text) {
  const std::string marks = replaced(replaced(text, " ", ""), ";", ",");
  return ("," + marks.substr(0, marks.find_last_not_of(',') + 1)).find(",,") != std::string::npos;
}

}  // namespace

TypedCases read_number_lines(const TextFile& file, const NumberLines& form) {
  TypedCases typed;
  std::size_t fewest = form.fewest;
  for (const Line& line : file.lines) {
    const std::string text = replaced(replaced(line.text, "×", "x"), "−", "-");
    if (is_rule(text) || text.find_first_not_of(" \t,;") == std::string::npos) continue;
    if (typed.puzzles.empty() && &line != &file.lines.back() && could_be_title(text)) {
      if (is_heading(file, line, form)) fewest = form.most;
      typed.notes.push_back(file.title_note(line));
      continue;
    }
    const std::vector<std::string> words = numbers_in(text, form);
    if (!is_numeric(text) || has_empty_cell(text) || words.size() < fewest ||
        words.size() > form.most) {
      file.refuse(line, fmt::format("{} is not {}", cited(trimmed(line.text)), form.example));
    }
    std::vector<std::int32_t> numbers;
    numbers.reserve(words.size());
    for (const std::string& word : words) numbers.push_back(number_from(word, file, line));
    if (numbers.size() == 2 && has_thousands(trimmed(text))) {
      typed.notes.push_back(fmt::format("{}: {} is taken as two numbers", file.place(line.number),
                                        cited(trimmed(text))));
    }
    typed.puzzles.push_back({form.make(numbers, line), line.number});
  }
  return typed;
}

}  // namespace pb
