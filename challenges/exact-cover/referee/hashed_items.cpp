#include "challenges/exact-cover/referee/hashed_items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

bool is_hashed(std::string_view word) { return word.starts_with('#'); }

std::string_view text_before(const Line& line, std::string_view word) {
  const std::string_view text(line.text.data(), word.data());
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// A comment starts at the last # before a word that is no item. Without one, this is no option.
std::optional<std::string_view> option_in(const Line& line, const Names& items) {
  std::optional<std::string_view> cut;
  for (const std::string_view word : words_of(line.text)) {
    if (is_hashed(word)) cut = text_before(line, word);
    if (word == "|" || !items.contains(item_in(word))) return cut;
  }
  return line.text;
}

struct Uses {
  Names all;
  Names firm;  // leaving out lines such as "# A B", which may be options that were switched off

  void add(std::string_view option) {
    const Words words = words_of(option);
    for (const std::string_view word : words) {
      all.insert(item_in(word));
      if (words.front() != "#") firm.insert(item_in(word));
    }
  }
};

// How many words of the list of items come before its comment.
std::size_t items_in(const Words& words, const Uses& uses) {
  Names seen;
  std::size_t needed = 0;    // the options need this many of the words
  std::size_t all_used = 0;  // they use every word from this one on
  bool has_hashed_item = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_new = seen.insert(words[i]).second;
    if (is_new && uses.firm.contains(words[i])) {
      needed = i + 1;
      has_hashed_item |= is_hashed(words[i]);
    }
    if (words[i] != "|" && !(is_new && uses.all.contains(words[i]))) all_used = i + 1;
  }
  // A comment above the list may well name the items.
  if (is_hashed(words.front()) && !has_hashed_item && all_used > 0) return 0;
  for (std::size_t i = needed; i < all_used; ++i) {
    if (has_hashed_item ? words[i] == "#" : is_hashed(words[i])) return i;
  }
  return words.size();
}

// As do the rows of a matrix that all end in "# piece L".
bool share_a_comment(Lines lines) {
  const std::size_t hash = lines.front().text.find(" # ");
  if (hash == std::string::npos) return false;
  const std::string_view comment = std::string_view(lines.front().text).substr(hash);
  return trimmed(comment) != "#" &&
         std::ranges::all_of(lines, [&](const Line& line) { return line.text.ends_with(comment); });
}

bool ends_puzzle(Lines lines, std::size_t at) {
  return at == lines.size() || lines[at].number > lines[at - 1].number + 1 ||
         is_rule(lines[at].text) || has_bar(lines[at].text);
}

}  // namespace

Run puzzle_at_front(const TextFile& file, Lines lines) {
  const Line& heading = lines.front();
  const Words words = names_in(heading.text);
  Names items(words.begin(), words.end());
  Uses uses;
  Run run{1};
  for (; run.length < lines.size(); ++run.length) {
    const std::optional<std::string_view> option = option_in(lines[run.length], items);
    if (!option) break;
    uses.add(*option);
  }
  const bool is_decoration =
      is_hashed(words.front()) &&
      std::ranges::none_of(heading.text, [](unsigned char c) { return std::isalnum(c) != 0; });
  if (uses.all.empty() || is_decoration || !ends_puzzle(lines, run.length)) return run;

  if (share_a_comment(lines.first(run.length))) return run;
  const std::size_t count = items_in(words, uses);
  if (count == 0) return run;
  const auto comment = std::span(words).subspan(count);
  run.content.push_back(heading);
  if (!comment.empty()) run.content.back().text = text_before(heading, comment.front());
  if (!comment.empty() && std::ranges::all_of(comment, is_hashed) &&
      !has_bar(run.content.back().text)) {
    file.refuse(heading, fmt::format("{} could be a comment, or an item that is in no option: put "
                                     "a comment on a line that starts with |",
                                     cited(comment.front())));
  }
  items = {words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count)};
  for (const Line& line : lines.subspan(1, run.length - 1)) {
    const std::string_view option = option_in(line, items).value_or(line.text);
    if (!option.empty()) run.content.push_back({line.number, std::string(option)});
  }
  return run;
}

}  // namespace pb::exact_cover
