#include "rules/mactech.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/c_tokens.hpp"
#include "submission/sources.hpp"
#include "support/text.hpp"

namespace pb::mactech {
namespace {

constexpr std::size_t widest = 60;
constexpr std::size_t tab_stop = 4;
constexpr const char* summary = "ANSI C, with no assembly, in at most 60 columns";

// Compilers take these without a word, even when told to keep to the standard.
constexpr std::array<std::string_view, 8> extension_prefixes{
    "__attribute", "__builtin_", "__atomic_", "__sync_",
    "__inline",    "__restrict", "__typeof",  "__alignof"};
constexpr std::array<std::string_view, 9> extension_words{
    "__extension__", "__int128",    "__int128_t",   "__uint128_t", "__thread",
    "__label__",     "__auto_type", "__volatile__", "_Pragma"};

// A byte that is not UTF-8 is one character of an older encoding.
std::size_t width_of(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t\f") + 1);
  std::size_t width = 0;
  while (!line.empty()) {
    const char32_t c = take_character(line).value_or(U'?');
    width += c == '\t' ? tab_stop - width % tab_stop : c == 0xfeff ? 0 : 1;
  }
  return width;
}

bool is_extension(std::string_view word) {
  return std::ranges::count(extension_words, word) > 0 ||
         std::ranges::any_of(extension_prefixes,
                             [&](std::string_view prefix) { return word.starts_with(prefix); });
}

// In ANSI C, a variable may be called asm.
bool starts_assembly(std::span<const CToken> tokens, std::size_t at) {
  const std::string& word = tokens[at].text;
  if (word == "__asm" || word == "__asm__") return true;
  if ((word != "asm" && word != "_asm") || at + 1 == tokens.size()) return false;
  const std::string& next = tokens[at + 1].text;
  return next == "{" || next == "(" || next == "volatile" || next == "__volatile__" ||
         next == "goto" || next == "inline" || next == "68000" || next == "68020";
}

}  // namespace

Violations in_text(const std::string& file, std::string_view text) {
  Violations found;
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (const std::size_t width = width_of(line); width > widest) {
      found.push_back({file, number,
                       fmt::format("the line has {} columns, and the limit is {}", width, widest)});
    }
  }
  const std::vector<CToken> tokens = c_tokens(text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const auto& [word, line, starts_line] = tokens[at];
    const bool is_pragma = at >= 2 && tokens[at - 2].text == "#" && tokens[at - 1].text == "pragma";
    if (word == "//") {
      found.push_back({file, line, "not ANSI C: a // comment"});
    } else if (starts_assembly(tokens, at) || (is_pragma && word == "asm")) {
      found.push_back({file, line, "assembly is not allowed"});
    } else if (is_extension(word) || (is_pragma && (word == "GCC" || word == "clang"))) {
      found.push_back({file, line,
                       fmt::format("not ANSI C: {}{} is a compiler extension",
                                   is_pragma ? "#pragma " : "", shortened(word, 60))});
    }
  }
  return found;
}

Violations in_name(const std::string& file) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (extension == ".s" || extension == ".asm") return {{file, 1, "assembly is not allowed"}};
  const std::optional<Language> language = language_of(file);
  if (language.value_or(Language::c) == Language::c) return {};
  return {
      {file, 1, language == Language::cpp ? "not ANSI C: it is C++" : "not ANSI C: it is Rust"}};
}

LoadProblem problem_of(Violations violations) {
  constexpr std::size_t most_listed = 500;
  std::ranges::sort(violations);
  violations.erase(std::unique(violations.begin(), violations.end()), violations.end());
  std::vector<std::string> lines;
  for (const auto& [file, line, what] : violations) {
    if (lines.size() == most_listed) {
      lines.push_back(fmt::format("and {} more", violations.size() - most_listed));
      break;
    }
    lines.push_back(fmt::format("{}:{}: {}", file, line, shortened(what, 200)));
  }
  const std::string others =
      violations.size() == 1 ? "" : fmt::format(" (and {} more)", violations.size() - 1);
  return {.cause = lines.front() + others, .remedy = summary, .violations = joined(lines, "\n")};
}

LoadProblem no_source() {
  return {.cause = "it is not source code, so the rules cannot be checked: send the C files",
          .remedy = summary,
          .violations = ""};
}

}  // namespace pb::mactech
