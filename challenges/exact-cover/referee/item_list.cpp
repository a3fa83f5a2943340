#include "challenges/exact-cover/referee/item_list.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb::exact_cover {

Words names_in(std::string_view text, std::string_view separators) {
  Words words = words_of(text, separators);
  const auto barred =
      std::ranges::find_if(words, [](std::string_view word) { return word.starts_with('|'); });
  if (barred != words.end() && barred->size() > 1) {
    barred->remove_prefix(1);
    words.insert(barred, "|");
  }
  return words;
}

bool has_bar(std::string_view text) {
  for (std::size_t at = text.find('|'); at != std::string_view::npos; at = text.find('|', at + 1)) {
    if (at == 0 || text[at - 1] != ':') return true;
  }
  return false;
}

bool is_plain_dlx(Lines lines) {
  if (lines.size() < 2 || lines.front().text.find(':') != std::string::npos) return false;
  const Words heading = names_in(lines.front().text);
  Names items(heading.begin(), heading.end());
  if (items.size() < heading.size()) return false;
  items.erase("|");
  // "0 1" over "1 0" is a matrix, and so is "101" over "101".
  const auto is_one_cell = [](std::string_view word) {
    return word.find_first_of("01") == word.find_last_of("01") ||
           word.find('.') != std::string::npos;
  };
  bool could_be_matrix = lines.front().text.find_first_not_of("01 \t,;.[]") == std::string::npos &&
                         (heading.size() == 1 || std::ranges::all_of(heading, is_one_cell));
  for (const Line& line : lines.subspan(1)) {
    const Words words = words_of(line.text);
    Names seen;
    for (const std::string_view word : words) {
      if (!items.contains(item_in(word)) || !seen.insert(item_in(word)).second) return false;
    }
    could_be_matrix &= words.size() == heading.size();
  }
  return !could_be_matrix;
}

}  // namespace pb::exact_cover
