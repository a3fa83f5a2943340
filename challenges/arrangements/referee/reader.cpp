#include "challenges/arrangements/referee/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "challenges/arrangements/referee/case.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::arrangements {
namespace {

constexpr std::size_t longest_word = 1000;

// A character with the marks that combine with it.
using Letter = std::u32string;
using Letters = std::vector<Letter>;

bool joins_previous(char32_t c) {
  return (c >= 0x300 && c <= 0x36f) || (c >= 0xfe00 && c <= 0xfe0f) || c == 0x200d ||
         (c >= 0x1f3fb && c <= 0x1f3ff);
}

Letters letters_of(std::string_view text) {
  Letters letters;
  while (!text.empty()) {
    unsigned byte = 0;
    if (text.starts_with("\\x") && text.size() >= 4 &&
        std::from_chars(&text[2], text.data() + 4, byte, 16).ptr == text.data() + 4) {
      letters.emplace_back(1, byte);
      text.remove_prefix(4);
      continue;
    }
    const char32_t c = take_character(text).value_or(0xfffd);
    if (letters.empty() || !(joins_previous(c) || letters.back().back() == 0x200d))
      letters.emplace_back();
    letters.back() += c;
  }
  return letters;
}

struct Token {
  std::string name;  // "take" in take=3; empty for a bare word
  std::string value;
  bool quoted = false;

  [[nodiscard]] bool is_setting() const { return !name.empty() || (value == "reuse" && !quoted); }
};

// Blanks separate, except in quotes. A # starts a comment only at the start of a word.
std::vector<Token> tokens_of(const TextFile& file, const Line& line) {
  std::vector<Token> tokens;
  bool in_quotes = false;
  bool in_token = false;
  for (const char c : line.text) {
    if (!in_quotes && (c == ' ' || c == '\t')) {
      in_token = false;
      continue;
    }
    if (!in_token && c == '#') break;
    if (!std::exchange(in_token, true)) tokens.emplace_back();
    Token& token = tokens.back();
    if (c == '"') {
      in_quotes = !in_quotes;
      token.quoted = true;
    } else if (c == '=' && !token.quoted && token.name.empty() && !token.value.empty()) {
      token.name = std::exchange(token.value, "");
    } else {
      token.value += c;
    }
  }
  if (in_quotes) file.refuse(line, "a quote is never closed");
  return tokens;
}

class LineReader {
 public:
  LineReader(const TextFile& file, const Line& line) : file_(file), line_(line) {}

  Puzzle read(std::span<const Token> tokens, std::vector<std::string>& notes) {
    if (!tokens.front().name.empty()) refuse("the letters come first, as in RECURSION take=3");
    letters_["letters"] = letters_of(tokens.front().value);
    Rules& rules = puzzle_.rules;
    rules.min_length = rules.max_length = static_cast<std::uint32_t>(letters_["letters"].size());
    std::set<std::string> seen;
    for (const Token& token : tokens.subspan(1)) {
      if (!token.is_setting()) {
        refuse(
            fmt::format("{} is not a setting: if the letters include a space, put them in quotes",
                        cited(token.value)));
      }
      const std::string& name = token.name.empty() ? token.value : token.name;
      if (!seen.insert(name).second) refuse(name + " is given twice");
      set(name, token.name.empty() ? "1" : token.value);
    }

    number_letters();
    if (std::max(rules.symbols.size(), rules.longest()) > longest_word) {
      refuse(
          fmt::format("the letters or the words are past the limit of {} letters", longest_word));
    }
    if (!rules.last.empty() &&
        std::ranges::find_first_of(rules.last, rules.symbols) == rules.last.end()) {
      notes.push_back(file_.place(line_.number) +
                      ": last= has no effect, as it lists none of the given letters (upper and "
                      "lower case differ)");
    }
    return std::move(puzzle_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { file_.refuse(line_, cause); }

  [[nodiscard]] std::uint32_t number(std::string_view text, const char* example) const {
    const auto value = parse_number<std::uint32_t>(text);
    if (!value)
      refuse(fmt::format("{} is not a whole number from 0 to 4,294,967,295: write, for example, {}",
                         cited(text), example));
    return *value;
  }

  void set(const std::string& name, std::string_view value) {
    Rules& rules = puzzle_.rules;
    if (name == "take") {
      const std::string range = replaced(replaced(value, "..", "-"), "–", "-");
      const std::size_t dash = range.find('-');
      constexpr const char* example = "take=7 or take=1..4";
      rules.min_length = number(range.substr(0, dash), example);
      rules.max_length = number(range.substr(dash == std::string::npos ? 0 : dash + 1), example);
    } else if (name == "reuse") {
      rules.reuse = value == "yes"  ? 1
                    : value == "no" ? 0
                                    : number(value, "reuse=1, or just reuse");
    } else if (name == "last" || name == "find") {
      letters_[name] = letters_of(value);
    } else {
      const std::vector<std::string> known{"take", "reuse", "last", "find"};
      refuse(fmt::format("there is no setting {}.{} The settings are: {}", cited(name),
                         suggestion(name, known), joined(known, ", ")));
    }
  }

  // A character below 256 is its own byte, and the others get bytes that are left.
  void number_letters() {
    std::map<Letter, std::uint8_t> bytes;
    std::array<bool, 256> taken{};
    const auto is_byte = [](const Letter& letter) { return letter.size() == 1 && letter[0] < 256; };
    for (const auto& [name, letters] : letters_) {
      for (const Letter& letter : letters) {
        if (is_byte(letter)) taken[bytes[letter] = static_cast<std::uint8_t>(letter[0])] = true;
      }
    }
    const auto word_of = [&](const Letters& letters) {
      Word word;
      for (const Letter& letter : letters) {
        if (!bytes.contains(letter)) {
          auto* const unused = std::ranges::find(taken, false);
          if (unused == taken.end()) refuse("this line is past the limit of 256 different letters");
          *unused = true;
          const std::uint8_t byte = bytes[letter] =
              static_cast<std::uint8_t>(unused - taken.begin());
          for (const char32_t c : letter) puzzle_.letters[byte] += to_utf8(c);
        }
        word.push_back(bytes[letter]);
      }
      return word;
    };
    puzzle_.rules.symbols = word_of(letters_["letters"]);
    puzzle_.rules.last = word_of(letters_["last"]);
    if (letters_.contains("find")) puzzle_.wanted = word_of(letters_["find"]);
  }

  const TextFile& file_;
  const Line& line_;
  Puzzle puzzle_;
  std::map<std::string, Letters> letters_;
};

}  // namespace

TypedCases read_cases(const TextFile& file, const RefereeOptions& options) {
  TypedCases typed;
  const std::vector<Line> lines = file.whole_lines();
  for (const Line& line : lines) {
    const std::vector<Token> tokens = tokens_of(file, line);
    if (tokens.empty() || is_rule(line.text)) continue;
    if (typed.puzzles.empty() && tokens.size() > 1 && line.number < file.lines.back().number &&
        std::ranges::none_of(tokens, &Token::is_setting)) {
      typed.notes.push_back(file.title_note(line));
      continue;
    }
    Puzzle puzzle = LineReader(file, line).read(tokens, typed.notes);
    // A search for one word goes on until it is found, and a timed one writes down no word.
    const Quota quota{
        RefereeOptions::whole_setting("limit").value_or(
            puzzle.wanted ? 0 : Quota::chosen(options, 0).limit),
        RefereeOptions::whole_setting("keep").value_or(options.has_own_cases ? 0 : 1)};
    quota.require_room(puzzle.word_room(), file, line);
    typed.puzzles.push_back(
        {make_case(std::move(puzzle), quota, fixed_key, effort::chosen(options)), line.number});
  }
  return typed;
}

}  // namespace pb::arrangements
