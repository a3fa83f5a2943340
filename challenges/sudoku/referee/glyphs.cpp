#include "challenges/sudoku/referee/glyphs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "scramblers/sudoku/layout.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb::sudoku {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view capitals = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view minuscules = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr std::size_t first_letter = 10;

Names characters_of(std::string_view text) {
  Names names;
  for (const char32_t c : to_utf32(text)) names.push_back(to_utf8(c));
  return names;
}

std::optional<Alphabet> range_in(std::string_view text) {
  const std::string dashed = replaced(replaced(text, "..", "-"), "–", "-");
  const std::vector<std::string_view> ends = words_of(dashed, "- ");
  if (ends.size() != 2 || dashed.find('-') == std::string::npos) return std::nullopt;
  const auto low = parse_number<std::uint8_t>(ends[0]);
  const auto high = parse_number<std::uint16_t>(ends[1]);
  if (low && high && *low <= *high) return Alphabet::numbers(*low, *high - *low + 1U);
  for (const std::string_view order : {capitals, minuscules}) {
    const std::size_t first = order.find(ends[0]);
    const std::size_t last = order.find(ends[1]);
    if (ends[0].size() + ends[1].size() == 2 && first <= last && last < order.size()) {
      return Alphabet(characters_of(order.substr(first, last - first + 1)));
    }
  }
  return std::nullopt;
}

bool has_any(std::span<const std::string> cells, std::string_view characters) {
  return std::ranges::any_of(cells, [&](const std::string& cell) {
    return cell.find_first_of(characters) != std::string::npos;
  });
}

// The likeliest first.
std::vector<Alphabet> alphabets_for(std::span<const std::string> cells, std::uint32_t glyphs) {
  // Where nothing else marks an empty square, far more zeros than any glyph could have do.
  const auto zeros = static_cast<std::size_t>(std::ranges::count(cells, "0"));
  const bool zero_may_be_glyph = glyphs > 9 && zeros <= 2 * cells.size() / glyphs;
  const bool zero_first = zero_may_be_glyph && (zeros > 0 || glyphs == 16);
  const bool has_long = std::ranges::any_of(cells, [](const std::string& cell) {
    return cell.size() > 1 && parse_number<unsigned>(cell);
  });
  const bool is_lower =
      has_any(cells, "abcdefghijklmnopqrstuvw") && !has_any(cells, "ABCDEFGHIJKLMNOPQRSTUVW");
  const std::string_view order = is_lower ? minuscules : capitals;

  std::vector<Alphabet> alphabets;
  const auto add_run = [&](std::size_t first) {
    if (first + glyphs <= order.size())
      alphabets.emplace_back(characters_of(order.substr(first, glyphs)));
  };
  if (has_long || glyphs >= order.size()) {
    if (zero_may_be_glyph && zeros > 0) alphabets.push_back(Alphabet::numbers(0, glyphs));
    alphabets.push_back(Alphabet::numbers(1, glyphs));
    if (has_long) return alphabets;
  }
  if (zero_first) add_run(0);
  add_run(1);
  if (zero_may_be_glyph && !zero_first) add_run(0);
  add_run(first_letter);
  return alphabets;
}

// The letters of a word, say, if the puzzle shows them all.
std::optional<Alphabet> own_letters(const std::set<std::string>& seen, std::uint32_t glyphs) {
  Names names;
  std::ranges::copy_if(seen, std::back_inserter(names),
                       [](const std::string& cell) { return cell != "0"; });
  const auto is_letter = [](const std::string& cell) {
    return to_utf32(cell).size() == 1 && (cell[0] < '0' || cell[0] > '9');
  };
  if (names.size() != glyphs || !std::ranges::all_of(names, is_letter)) return std::nullopt;
  return Alphabet(std::move(names));
}

}  // namespace

const AlphabetPtr& usual_alphabet(std::uint32_t glyphs) {
  static std::array<AlphabetPtr, most_glyphs + 1> made;
  if (!made[glyphs]) made[glyphs] = std::make_shared<const Alphabet>(Alphabet::usual(glyphs));
  return made[glyphs];
}

bool marks_empty(std::string_view cell) {
  return cell.find_first_not_of("._*?-") == std::string_view::npos;
}

Alphabet Alphabet::numbers(std::uint32_t first, std::uint32_t count) {
  Names names(count);
  for (std::uint32_t i = 0; i < count; ++i) names[i] = std::to_string(first + i);
  return Alphabet(std::move(names));
}

Alphabet Alphabet::usual(std::uint32_t glyphs) {
  if (glyphs >= capitals.size()) return numbers(1, glyphs);
  return Alphabet(characters_of(capitals.substr(glyphs == 16 ? 0 : 1, glyphs)));
}

Alphabet Alphabet::parse(std::string_view text) {
  const std::vector<std::string_view> words = words_of(text, " \t,;");
  Alphabet alphabet = range_in(text).value_or(
      Alphabet(words.size() == 1 ? characters_of(words[0]) : Names(words.begin(), words.end())));
  if (alphabet.size() < 1 || alphabet.size() > most_glyphs) {
    throw UsageError(
        fmt::format("there must be from 1 to {} glyphs, not {}: give a range such as "
                    "1-9 or 0-F, or list them",
                    most_glyphs, alphabet.size()));
  }
  for (const std::string& name : alphabet.names_) {
    if (marks_empty(name) || name.find_first_of("|/:#\"") != std::string::npos) {
      throw UsageError(fmt::format(
          "{} cannot be a glyph: give a range such as 1-9 or 0-F, or list them", cited(name)));
    }
    if (std::ranges::count(alphabet.names_, name) > 1) {
      throw UsageError(
          fmt::format("the glyph {} is listed twice: for nine digits, write 1-9", cited(name)));
    }
  }
  return alphabet;
}

std::optional<std::uint8_t> Alphabet::value_of(const std::string& cell) const {
  if (marks_empty(cell)) return 0;
  auto found = std::ranges::find(names_, cell);
  if (found == names_.end()) {
    const auto number = parse_number<std::uint8_t>(cell);
    const std::string plain = number ? std::to_string(*number) : lower_case(cell);
    found = std::ranges::find(names_, plain, lower_case);
    if (found == names_.end()) {
      if (plain == "0" || plain == "x") return 0;
      return *this == numbers(1, size()) ? number : std::nullopt;
    }
  }
  return static_cast<std::uint8_t>(found - names_.begin() + 1);
}

std::string Alphabet::name_of(std::uint8_t value) const {
  return value == 0 ? "." : value <= size() ? names_[value - 1] : std::to_string(value);
}

std::size_t Alphabet::longest_name() const {
  std::size_t longest = 1;
  for (const std::string& name : names_) longest = std::max(longest, to_utf32(name).size());
  return longest;
}

std::string Alphabet::text() const {
  const std::string range = fmt::format("{}-{}", names_.front(), names_.back());
  return range_in(range) == *this ? range : joined(names_, " ");
}

Guess guess_alphabet(std::span<const std::string> cells, std::uint32_t glyphs) {
  std::set<std::string> seen;
  for (const std::string& cell : cells) {
    if (!marks_empty(cell)) seen.insert(cell);
  }
  const auto strangers = [&](const Alphabet& alphabet) {
    return std::ranges::count_if(seen, [&](const std::string& cell) {
      return alphabet.value_of(cell).value_or(UINT8_MAX) > glyphs;
    });
  };
  std::vector<Alphabet> alphabets = alphabets_for(cells, glyphs);
  if (std::optional<Alphabet> own = own_letters(seen, glyphs)) {
    // Otherwise its x would be taken for an empty square.
    const auto place =
        seen.contains("x") || seen.contains("X") ? alphabets.begin() : alphabets.end();
    if (std::ranges::count(alphabets, *own) == 0) alphabets.insert(place, std::move(*own));
  }
  const auto best = std::ranges::min_element(alphabets, {}, strangers);
  const auto rival = std::find_if(best + 1, alphabets.end(),
                                  [&](const Alphabet& other) { return strangers(other) == 0; });
  if (rival == alphabets.end() || seen.empty() || seen.contains("0")) return {*best};
  return {*best, *rival};
}

}  // namespace pb::sudoku
