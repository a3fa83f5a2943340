#include "similarity/token_runs.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <set>
#include <span>

#include "rules/c_tokens.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Shorter runs match by chance, and longer ones are broken by a swap of two statements.
constexpr std::size_t run_length = 14;

// A larger file is a table, or a library.
constexpr std::size_t most_bytes_compared = 512 << 10;

std::set<std::string_view> word_set(std::string_view text) {
  const std::vector<std::string_view> words = words_of(text);
  return {words.begin(), words.end()};
}

bool is_free_name(const std::string& word) {
  static const std::set<std::string_view> keywords = word_set(
      "break case class continue default delete do else enum fn for goto if impl in let loop match "
      "new "
      "return sizeof struct switch template typedef union while");
  return (std::isalpha(static_cast<unsigned char>(word[0])) != 0 || word[0] == '_') &&
         !keywords.contains(word);
}

// These can be added or dropped without a thought, and so can the braces around one statement.
bool is_ornament(const std::string& word) {
  static const std::set<std::string_view> ornaments =
      word_set("// { } const constexpr inline mut pub register signed static unsigned volatile");
  return ornaments.contains(word) || static_cast<unsigned char>(word[0]) >= 0x80;
}

// No run crosses from one of these to the next, so their order changes nothing.
std::vector<std::vector<CToken>> declarations_in(std::string_view source) {
  std::vector<std::vector<CToken>> declarations(1);
  int depth = 0;
  bool is_directive = false;
  for (CToken& token : c_tokens(source)) {
    if (token.starts_line) is_directive = token.text == "#";
    if (is_directive) continue;
    depth = std::max(depth + (token.text == "{" ? 1 : token.text == "}" ? -1 : 0), 0);
    const bool ends = depth == 0 && (token.text == "}" || token.text == ";");
    if (!is_ornament(token.text)) declarations.back().push_back(std::move(token));
    if (ends) declarations.emplace_back();
  }
  return declarations;
}

std::uint64_t hash_of(std::span<const CToken> run, std::span<const std::size_t> codes) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const auto first =
        static_cast<std::size_t>(std::ranges::find(run, run[i].text, &CToken::text) - run.begin());
    hash = (std::rotl(hash, 23) ^ (codes[i] == 0 ? first + 1 : codes[i])) * 0x9e37'79b9'7f4a'7c15;
  }
  return hash;
}

}  // namespace

std::vector<TokenRun> token_runs(const FileTexts& sources) {
  std::vector<TokenRun> runs;
  for (const auto& [name, text] : sources) {
    // The tokenizer is C's, and would take a lifetime of Rust's for the start of a character.
    const std::string source = name.ends_with(".rs") ? replaced(text, "'", " ") : text;
    for (const std::vector<CToken>& tokens :
         declarations_in(std::string_view(source).substr(0, most_bytes_compared))) {
      std::vector<std::size_t> codes;
      codes.reserve(tokens.size());
      for (const CToken& token : tokens)
        codes.push_back(is_free_name(token.text) ? 0 : std::hash<std::string>()(token.text));
      for (std::size_t at = 0; at + run_length <= tokens.size(); ++at) {
        const auto run = std::span(tokens).subspan(at, run_length);
        runs.push_back(
            {hash_of(run, std::span(codes).subspan(at)), &name, run.front().line, run.back().line});
      }
    }
  }
  return runs;
}

}  // namespace pb
