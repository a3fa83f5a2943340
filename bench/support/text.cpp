#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <clocale>
#include <cwchar>
#include <nlohmann/json.hpp>
#include <numeric>

#include "support/units.hpp"

namespace pb {
namespace {

// Characters that move the cursor, reorder the text around them, or are not allowed in XML.
bool is_unprintable(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x61c || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff ||
         c == 0xfffe || c == 0xffff;
}

std::string escape(char32_t c) {
  if (c == '\n') return "\\n";
  if (c == '\r') return "\\r";
  if (c == '\t') return "\\t";
  const auto code = static_cast<unsigned>(c);
  return c < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

template <typename Predicate>
std::string escaped(std::string_view text, Predicate needs_escape) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const std::optional<char32_t> c = take_character(text);
    if (!c) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
    } else if (needs_escape(*c)) {
      result += escape(*c);
    } else {
      result += before.substr(0, before.size() - text.size());
    }
  }
  return result;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const std::string_view bytes = text;
  const auto lead = static_cast<unsigned char>(bytes.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;

  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > bytes.size()) return std::nullopt;
  char32_t c = lead & (0x7fU >> length);
  for (const char byte : bytes.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    c = c << 6 | (byte & 0x3f);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  if (c < smallest[length] || c > 0x10ffff || (c >= 0xd800 && c < 0xe000)) return std::nullopt;
  text.remove_prefix(length - 1);
  return c;
}

std::string to_utf8(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  const int tail = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>(0xff80U >> tail | character >> 6 * tail));
  for (int i = tail - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (character >> 6 * i & 63));
  return bytes;
}

std::string valid_utf8(std::string_view text) {
  return escaped(text, [](char32_t) { return false; });
}

std::string printable(std::string_view text) { return escaped(text, is_unprintable); }

std::string printable_lines(std::string_view text) {
  return escaped(text, [](char32_t c) { return c != '\n' && is_unprintable(c); });
}

std::string loggable(std::string_view text) {
  // "::error::" is obeyed at the start of a line, after any blanks, and "##[error]" anywhere.
  std::string line = printable(text);
  const auto is_visible_ascii = [](char c) { return c > ' ' && c < '\x7f'; };
  const auto first =
      static_cast<std::size_t>(std::ranges::find_if(line, is_visible_ascii) - line.begin());
  if (line.compare(first, 2, "::") == 0) line.replace(first, 1, "\\x3a");
  for (const char* command : {"##[", "##vso[", "##teamcity["}) {
    for (std::size_t at = 0; (at = line.find(command, at)) != std::string::npos;) {
      line.replace(at + 1, 1, "\\x23");
    }
  }
  return line;
}

std::string loggable_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(loggable(line));
  return joined(lines, "\n");
}

std::size_t display_width(std::string_view text) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(unicode);
  std::size_t width = 0;
  while (!text.empty()) {
    const int columns = wcwidth(static_cast<wchar_t>(take_character(text).value_or('?')));
    width += columns < 0 ? 1 : columns;
  }
  uselocale(before);
  return width;
}

std::string shortened(std::string_view text, std::size_t characters) {
  std::string_view rest = text;
  std::size_t kept = 0;
  for (std::size_t seen = 0; !rest.empty(); ++seen) {
    if (seen == characters) return std::string(text.substr(0, kept)) + "…";
    kept = text.size() - rest.size();
    take_character(rest);
  }
  return std::string(text);
}

std::string cited(std::string_view word) { return "'" + shortened(word, 60) + "'"; }

std::string json_quoted(std::string_view text) { return nlohmann::json(valid_utf8(text)).dump(); }

std::optional<std::string> json_object_on_one_line(std::string_view text) {
  text = trimmed(text);
  if (!text.starts_with('{') || !nlohmann::json::accept(text)) return std::nullopt;
  // A string in it can hold no raw line break.
  return replaced(replaced(text, "\n", ""), "\r", "");
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);

  if (printable(word) != word) {
    std::string result = "$'";
    for (const unsigned char c : word) {
      result += is_plain(c) ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
    }
    return result + "'";
  }
  if (word.find('\'') != std::string_view::npos &&
      word.find_first_of("\"$`\\!") == std::string_view::npos) {
    return fmt::format("\"{}\"", word);
  }
  std::string result = "'";
  for (const char c : word) result += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return result + "'";
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  if (plural.empty()) return fmt::format("{} {}s", format_count(count), singular);
  return fmt::format("{} {}", format_count(count), plural);
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  const auto distance = [&](const std::string& name) { return edit_distance(word, name); };
  const auto best = std::ranges::min_element(known, {}, distance);
  if (best == known.end() || distance(*best) > std::max<std::size_t>(2, best->size() / 3))
    return {};
  return fmt::format(" Did you mean {}?", *best);
}

}  // namespace pb
