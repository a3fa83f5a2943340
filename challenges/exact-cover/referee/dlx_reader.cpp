// The format has no mark for a title or for the end of a puzzle, so both are told from the names:
// a list of items is a line whose names the following lines use. Neither is ever seen in a line
// that Knuth's programs would take as an option.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "challenges/exact-cover/referee/forms.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

// A comma may be part of a name, as in 3,4. It is a separator if no line has anything else to
// separate its names: "A,B,C" or "A, B, C".
std::string_view separators_of(Lines lines) {
  const auto is_punctuated = [](const Line& line) {
    const Words words = words_of(line.text);
    return words.empty() || std::all_of(words.begin(), words.end() - 1, [](std::string_view word) {
             return word.ends_with(',') || word.ends_with(';');
           });
  };
  const bool has_title = lines.size() > 2 && !is_plain_dlx(lines.first(2));
  return std::ranges::all_of(lines.subspan(has_title ? 1 : 0), is_punctuated) ? " \t,;" : " \t";
}

class DlxReader {
 public:
  DlxReader(Reading& reading, Lines lines) : reading_(reading), lines_(lines) {
    const std::string_view separators = separators_of(lines);
    words_.reserve(lines.size());
    for (const Line& line : lines) words_.push_back(names_in(line.text, separators));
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
    if (next == lines_.size() || has_bar(lines_[at].text)) return false;
    if (has_bar(lines_[next].text)) return true;
    const Names items = names_on(next);
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        words_[at], [&](std::string_view word) { return items.contains(word); }));
    const Names own = names_on(at);
    if (next + 1 == lines_.size() || 2 * shared > words_[at].size() || is_within(next, own) ||
        !is_within(next + 1, items)) {
      return false;
    }
    // Or else the next line is an option with a slip in it.
    constexpr std::size_t enough = 10;
    int votes = 0;
    for (std::size_t i = next + 1; i < std::min(next + 1 + enough, lines_.size()); ++i) {
      votes += (is_within(i, items) ? 1 : 0) - (is_within(i, own) ? 1 : 0);
    }
    return votes >= 0;
  }

  // How many lines from `at` on, up to the next gap, are options for these items. 0 unless all are.
  [[nodiscard]] std::size_t options_from(std::size_t at, const Names& items) const {
    std::size_t end = at;
    for (; end < lines_.size() && (end == at || !follows_gap(end)); ++end) {
      if (!is_within(end, items)) return 0;
    }
    return end - at;
  }

  // A name that only this line has is a slip in an option, and no sign of another puzzle.
  [[nodiscard]] bool starts_puzzle(std::size_t at, const Names& items) const {
    if (!follows_gap(at) || is_within(at, items)) return false;
    // Behind a title, the items show by their bar, or by the options that use them.
    const auto has_items_next = [&] {
      return has_bar(lines_[at + 1].text) || options_from(at + 2, names_on(at + 1)) > 1;
    };
    if (is_title(at) && has_items_next()) return true;
    const std::size_t own_options = options_from(at + 1, names_on(at));
    const bool old_puzzle_goes_on = options_from(at + 1, items) > 0;
    const bool lines_are_just_spaced_out = own_options == 1 && follows_gap(at + 1);
    if (own_options == 0 || old_puzzle_goes_on || lines_are_just_spaced_out) return false;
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
      reading_.file.refuse(line, fmt::format("{} has a bar in it: write a single |, with spaces "
                                             "around it, before the secondary items",
                                             cited(word)));
    }
    if (word.find(':') != std::string_view::npos) {
      reading_.file.refuse(line, fmt::format("this line must list the items, but {} has a colon, "
                                             "and only an option can give an item a colour",
                                             cited(word)));
    }
  }

  // Returns where the next puzzle starts.
  std::size_t read_puzzle(std::size_t first) {
    const Line& heading = lines_[first];
    Builder builder(reading_, heading);
    Names items;
    bool primary = true;
    for (const std::string_view word : words_[first]) {
      if (word == "|" && std::exchange(primary, false)) continue;
      refuse_as_item(heading, word);
      builder.add_item(heading, word, primary);
      items.insert(word);
    }

    std::size_t at = first + 1;
    for (; at < lines_.size() && !has_bar(lines_[at].text); ++at) {
      if (at > first + 1 && starts_puzzle(at, items)) break;
      if (at > first + 1 && follows_gap(at) && words_[at] == words_[first]) {
        reading_.note(lines_[at],
                      "this line is taken as an option; to start another puzzle, put a line of --- "
                      "before it");
      }
      builder.add_option(lines_[at], words_[at]);
    }
    if (at < lines_.size() && has_bar(lines_[at].text)) require_items(at, std::move(items));
    builder.finish();
    return at;
  }

  // A bar that has strayed into an option must not cut the puzzle in two.
  void require_items(std::size_t at, Names items) const {
    items.insert("|");
    const bool has_options = at + 1 < lines_.size() && is_within(at + 1, names_on(at));
    if (follows_gap(at) || has_options || !is_within(at, items)) return;
    reading_.file.refuse(lines_[at], "an option cannot have a bar (|) in it");
  }

  Reading& reading_;
  Lines lines_;
  std::vector<Words> words_;
};

}  // namespace

void read_dlx(Reading& reading, Lines lines) { DlxReader(reading, lines).read(); }

}  // namespace pb::exact_cover
