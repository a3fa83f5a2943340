#include "challenges/exact-cover/referee/comments.hpp"

#include <algorithm>
#include <unordered_map>

#include "challenges/exact-cover/referee/hashed_items.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

using UseCounts = std::unordered_map<std::string_view, std::size_t>;

std::vector<std::string_view> words_in(const Line& line) {
  return words_of(line.text, " \t,;:[]{}\"");
}

// A list of items shows by its words: nearly all of them turn up again, which is not so in prose.
// It is the first line with more than a comment, or the second if there is a title.
Names names_with_a_leading_hash(const std::vector<Line>& lines, const UseCounts& uses) {
  const auto is_used = [&](std::string_view word) { return uses.at(word) > 1; };
  const auto is_hashed = [](std::string_view word) { return word.starts_with('#'); };
  int chances = 2;
  for (auto line = lines.begin(); line != lines.end() && chances > 0; ++line) {
    std::vector<std::string_view> words = words_in(*line);
    words.erase(std::ranges::find_if(words,
                                     [](std::string_view word) {
                                       return word.find_first_not_of('#') == std::string_view::npos;
                                     }),
                words.end());
    std::erase_if(words, [](std::string_view word) { return word == "|" || word == "Universe"; });
    if (words.empty()) continue;
    const auto used = static_cast<std::size_t>(std::ranges::count_if(words, is_used));
    if (words.size() > 1 && 4 * used >= 3 * words.size()) {
      std::erase_if(words, [&](std::string_view word) { return !is_hashed(word); });
      if (std::ranges::none_of(words, is_used)) return {};
      return {words.begin(), words.end()};
    }
    if (!is_hashed(words.front())) --chances;
  }
  return {};
}

std::string without_comment(const Line& line, const Names& names, const UseCounts& uses) {
  for (const std::string_view word : words_in(line)) {
    const std::size_t hash = word.find('#');
    if (hash == std::string_view::npos || names.contains(word)) continue;
    if (hash > 0 && (uses.at(word) > 1 || hash + 1 == word.size())) continue;
    const std::size_t at = word.data() - line.text.data() + hash;
    // In "x:#" it is a colour.
    if (hash == 0 && at > 0 && line.text[at - 1] == ':') continue;
    // A spreadsheet's #N/A is a cell.
    if (hash == 0 && word.size() > 1 && at > 0 &&
        (line.text[at - 1] == ',' || line.text[at - 1] == ';'))
      continue;
    return line.text.substr(0, at);
  }
  return line.text;
}

}  // namespace

std::vector<Line> content_of(const TextFile& file) {
  std::vector<Line> whole = file.whole_lines();
  std::erase_if(whole, [](const Line& line) {
    return trimmed(line.text).empty() || trimmed(line.text).starts_with('|');
  });
  if (file.uncut.empty()) return whole;

  UseCounts uses;
  for (const Line& line : whole) {
    for (const std::string_view word : words_in(line)) ++uses[word];
  }
  const Names names = names_with_a_leading_hash(whole, uses);
  std::vector<Line> lines;
  for (Lines rest = whole; !rest.empty();) {
    const Run run = puzzle_at_front(file, rest);
    lines.insert(lines.end(), run.content.begin(), run.content.end());
    for (const Line& line : rest.first(run.content.empty() ? run.length : 0)) {
      std::string text = without_comment(line, names, uses);
      text.erase(text.find_last_not_of(" \t") + 1);
      if (!trimmed(text).empty()) lines.push_back({line.number, std::move(text)});
    }
    rest = rest.subspan(run.length);
  }
  return lines;
}

}  // namespace pb::exact_cover
