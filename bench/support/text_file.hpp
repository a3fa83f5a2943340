#pragma once

// Text as people type and save it, brought to one form before any challenge reads it.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pb {

constexpr std::size_t largest_text_file = std::size_t{64} << 20;

struct Line {
  std::size_t number = 0;
  std::string text;  // UTF-8 with plain blanks, no comment and no trailing blanks; never empty
};

struct TextFile {
  std::string name;  // for messages
  std::vector<Line> lines;

  // The lines that have a # in them or end in a tab, with nothing taken off.
  std::vector<Line> uncut;

  // Takes UTF-8, UTF-16 or Windows-1252, with any line ends. Throws UsageError for binary data.
  static TextFile decode(std::string name, std::string_view bytes, std::size_t first_line = 1);

  // "-" is standard input.
  static TextFile read(const std::string& path);

  // For a format in which a # may be part of a name, or a tab may end an empty cell.
  [[nodiscard]] std::vector<Line> whole_lines() const;

  // "cubes.txt:12".
  [[nodiscard]] std::string place(std::size_t line) const;

  // "cubes.txt:12: 'My cubes' is taken as a title".
  [[nodiscard]] std::string title_note(const Line& line) const;

  // Throws UsageError.
  [[noreturn]] void refuse(const Line& line, std::string_view cause) const;
};

// From UTF-8, UTF-16 or Windows-1252. Throws UsageError, with `name`, if it is none of them.
std::string as_utf8(const std::string& name, std::string bytes);

std::u32string to_utf32(std::string_view valid_utf8);

}  // namespace pb
