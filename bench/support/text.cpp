#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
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
  const auto length = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t taken = 0;
  UChar32 c = 0;
  U8_NEXT(reinterpret_cast<const std::uint8_t*>(text.data()), taken, length, c);
  text.remove_prefix(c < 0 ? 1 : taken);
  return c < 0 ? std::nullopt : std::optional<char32_t>(c);
}

std::string to_utf8(char32_t character) {
  std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, character);
  return {bytes.begin(), bytes.begin() + length};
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
  std::size_t width = 0;
  while (!text.empty()) {
    const auto c = static_cast<UChar32>(take_character(text).value_or('?'));
    if ((U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    const std::int32_t kind = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
  }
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

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::string_view trimmed(std::string_view text) {
  return boost::trim_copy_if(
      text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  return boost::split(parts, text, [=](char c) { return c == separator; });
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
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
