#pragma once

// Lines of a table, as people type them and spreadsheets save them.

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/text_file.hpp"

namespace pb {

// The file's lines, each with the tabs at its end, and cut into several at any " / ". A # starts a
// comment only at the start of a line or between blanks, so "Job #1" and #N/A are cells.
std::vector<Line> table_rows(const TextFile& file);

// A tab, a semicolon or a comma, whichever comes first in that order on at least half the lines,
// outside quotes. Otherwise a blank, which stands for any run of blanks and tabs.
char delimiter_of(std::span<const Line> lines);

// Whether the text ends inside a quoted cell, which may then go on in the next line.
bool ends_in_quotes(std::string_view text, char delimiter);

// Trimmed, and without their quotes. Throws UsageError for a quote that is never closed.
std::vector<std::string> cells_of(const TextFile& file, const Line& line, char delimiter);

// All the rows of a file that is to be written again, with every blank and line break of a cell
// kept.
std::vector<std::vector<std::string>> exact_rows(std::string_view text, char delimiter);

// Three or more of - = _ or *, and nothing else.
bool is_rule(std::string_view text);

// Nothing unless all of the text is one decimal number that fits.
template <typename Integer>
std::optional<Integer> parse_number(std::string_view text) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace pb
