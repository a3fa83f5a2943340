// The format has no mark for a title or for the end of a puzzle, so both are told from the names:
// a list of items is a line whose names the following lines use.

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "challenges/exact-cover/forms.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

using Words = std::vector<std::string_view>;
using Names = std::unordered_set<std::string_view>;

std::string_view item_in(std::string_view word) { return word.substr(0, word.find(':')); }

bool has_bar(const Line& line) { return line.text.find('|') != std::string::npos; }

// A comma may be part of a name, as in 3,4. It is a separator if no line has anything else to
// separate its names: "A,B,C" or "A, B, C".
std::string_view separators_of(Lines lines) {
  const auto is_punctuated = [](const Line& line) {
    const Words words = words_of(line.text);
    return words.empty() || std::all_of(words.begin(), words.end() - 1, [](std::string_view word) {
             return word.ends_with(',') || word.ends_with(';');
           });
  };
  // The first line may be a title.
  return std::ranges::all_of(lines.subspan(lines.size() > 2 ? 1 : 0), is_punctuated) ? " \t,;"
                                                                                     : " \t";
}

class DlxReader {
 public:
  DlxReader(Reading& reading, Lines lines) : reading_(reading), lines_(lines) {
    const std::string_view separators = separators_of(lines);
    words_.reserve(lines.size());
    for (const Line& line : lines) words_.push_back(words_of(line.text, separators));
  }

  void read() {
    for (std::size_t at = 0; at < lines_.size();) {
      if (is_title(at)) reading_.note_title(lines_[at++]);
      at = read_puzzle(at);
    }
  }

 private:
  [[nodiscard]] Names names_on(std::size_t at) const {
    return {words_[at].begin(), words_[at].end()};
  }

  [[nodiscard]] bool is_within(std::size_t at, const Names& names) const {
    return std::ranges::all_of(
        words_[at], [&](std::string_view word) { return names.contains(item_in(word)); });
  }

  [[nodiscard]] bool follows_gap(std::size_t at) const {
    return lines_[at].number > lines_[at - 1].number + 1;
  }

  // Whether the next line reads as a list of items, and this one does not.
  [[nodiscard]] bool is_title(std::size_t at) const {
    const std::size_t next = at + 1;
    if (next == lines_.size() || has_bar(lines_[at])) return false;
    if (has_bar(lines_[next])) return true;
    const Names items = names_on(next);
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        words_[at], [&](std::string_view word) { return items.contains(word); }));
    return next + 1 < lines_.size() && 2 * shared <= words_[at].size() &&
           !is_within(next, names_on(at)) && is_within(next + 1, items);
  }

  // How many lines from `at` on, up to the next gap, are options for these items. 0 unless all are.
  [[nodiscard]] std::size_t options_from(std::size_t at, const Names& items) const {
    std::size_t end = at;
    for (; end < lines_.size() && (end == at || !follows_gap(end)); ++end) {
      if (!is_within(end, items)) return 0;
    }
    return end - at;
  }

  // What the options so far have shown.
  struct Progress {
    Names items;
    Names unused;  // of the primary items
    std::size_t longest = 0;
  };

  [[nodiscard]] bool starts_puzzle(std::size_t at, const Progress& so_far) const {
    if (has_bar(lines_[at])) return true;
    if (so_far.longest == 0 || !follows_gap(at)) return false;
    const bool fits = is_within(at, so_far.items);
    if (!fits && is_title(at) &&
        (has_bar(lines_[at + 1]) || options_from(at + 2, names_on(at + 1)) > 1)) {
      return true;
    }
    const std::size_t options = options_from(at + 1, names_on(at));
    if (options == 0 || (fits && (options == 1 || !so_far.unused.empty()))) return false;
    if (!fits && follows_gap(at + 1) && options == 1) return false;
    if (fits && words_[at].size() < 2 * so_far.longest) {
      if (words_[at].size() < so_far.items.size()) return false;
      reading_.file.refuse(lines_[at],
                           "this line could be an option, or the items of another puzzle: put a "
                           "line of --- before it, or take out the gap");
    }
    reading_.note(lines_[at], "this line is taken as the items of another puzzle");
    return true;
  }

  void refuse_as_item(const Line& line, std::string_view word) const {
    const std::size_t bar = word.find('|');
    if (bar != std::string_view::npos && bar > 0 && word.find_first_not_of("0123456789:") == bar) {
      reading_.file.refuse(line, fmt::format("{} has a multiplicity, and multiplicities are not "
                                             "supported: an item is covered once",
                                             cited(word)));
    }
    if (bar != std::string_view::npos) {
      reading_.file.refuse(line, fmt::format("{} has a bar in it: one bar, with blanks around it, "
                                             "comes before the secondary items",
                                             cited(word)));
    }
    if (word.find(':') != std::string_view::npos) {
      reading_.file.refuse(line, fmt::format("this line must list the items, but {} has a colon, "
                                             "which gives a colour in an option",
                                             cited(word)));
    }
  }

  // Returns where the next puzzle starts.
  std::size_t read_puzzle(std::size_t first) {
    const Line& heading = lines_[first];
    Builder builder(reading_, heading);
    Progress so_far;
    bool primary = true;
    for (const std::string_view word : words_[first]) {
      if (word == "|" && std::exchange(primary, false)) continue;
      refuse_as_item(heading, word);
      builder.add_item(heading, word, primary);
      so_far.items.insert(word);
      if (primary) so_far.unused.insert(word);
    }

    std::size_t at = first + 1;
    for (; at < lines_.size() && !starts_puzzle(at, so_far); ++at) {
      builder.add_option(lines_[at], words_[at]);
      so_far.longest = std::max(so_far.longest, words_[at].size());
      for (const std::string_view word : words_[at]) so_far.unused.erase(word);
    }
    if (at < lines_.size() && has_bar(lines_[at])) require_items(at, so_far);
    builder.finish();
    return at;
  }

  // A bar that has strayed into an option must not cut the puzzle in two.
  void require_items(std::size_t at, Progress& so_far) const {
    so_far.items.insert("|");
    const bool has_options = at + 1 < lines_.size() && is_within(at + 1, names_on(at));
    if (follows_gap(at) || has_options || !is_within(at, so_far.items)) return;
    reading_.file.refuse(lines_[at], "an option cannot have a bar in it");
  }

  Reading& reading_;
  Lines lines_;
  std::vector<Words> words_;
};

}  // namespace

void read_dlx(Reading& reading, Lines lines) { DlxReader(reading, lines).read(); }

}  // namespace pb::exact_cover
