#include "challenges/exact-cover/referee/piece_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

constexpr std::uint32_t most_copies = 10'000;

// 5 for "pentominoes", or 0.
std::size_t size_named(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, std::size_t>, 6> stems{
      {{"monomino", 1},
       {"domino", 2},
       {"tromino", 3},
       {"triomino", 3},
       {"tetromino", 4},
       {"pentomino", 5}}};
  for (const auto& [stem, size] : stems) {
    if (!word.starts_with(stem)) continue;
    const std::string_view ending = word.substr(stem.size());
    if (ending.empty() || ending == "s" || ending == "es") return size;
  }
  return 0;
}

std::optional<Polyomino> shape_named(std::string_view name) {
  if (name.size() == 2 && name[1] == '5') name.remove_suffix(1);
  for (const NamedShape& each : named_shapes()) {
    if (lower_case(std::string(each.name)) == name)
      return Polyomino{std::string(each.name), each.squares()};
  }
  return std::nullopt;
}

// Mirror images are there once.
std::vector<Polyomino> all_of_size(std::size_t size) {
  std::vector<Polyomino> set;
  for (const NamedShape& each : named_shapes()) {
    if (each.squares().size() == size && each.name != "J4" && each.name != "Z4")
      set.push_back({std::string(each.name), each.squares()});
  }
  return set;
}

bool is_number(std::string_view word) { return parse_number<std::uint32_t>(word).has_value(); }

// "3xL", "3 x L", "L x3" and "L*3" all give "3" and then "l". An x is the pentomino unless it
// stands between a number and a name.
std::vector<std::string> words_with_counts_first(std::string_view text) {
  const std::string plain = replaced(replaced(lower_case(std::string(text)), "×", "*"), "*", " * ");
  std::vector<std::string> words;
  for (std::string_view word : words_of(plain, " \t,;-+\".")) {
    if (word == "the" || word == "all" || word == "and") continue;
    if (word == "twelve") word = "12";
    const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
    if (digits > 0 && digits < word.size()) {
      words.emplace_back(word.substr(0, digits));
      word.remove_prefix(digits);
      if (word.size() > 1 && word[0] == 'x') word.remove_prefix(1);
    } else if (word[0] == 'x' && is_number(word.substr(1)) && !words.empty()) {
      words.emplace_back("*");
      word.remove_prefix(1);
    }
    words.emplace_back(word);
  }
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    const bool is_before = is_number(words[at - 1]) && !is_number(words[at + 1]);
    const bool is_after = !is_number(words[at - 1]) && is_number(words[at + 1]);
    const bool is_named = size_named(words[at + 1]) > 2;  // as in "2 X pentominoes"
    if (!(words[at] == "*" && (is_before || is_after)) &&
        !(words[at] == "x" && is_before && !is_named))
      continue;
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
    if (is_after) std::swap(words[at - 1], words[at]);
  }
  return words;
}

}  // namespace

std::vector<Polyomino> pieces_named(std::string_view text) {
  constexpr std::size_t longest = 1000;
  if (text.size() > longest)
    throw UsageError("this list of pieces is past the limit of 1,000 characters");
  const std::vector<std::string> words = words_with_counts_first(text);

  std::vector<Polyomino> pieces;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_endless = words[at] == "any";
    const std::optional<std::uint32_t> count = parse_number<std::uint32_t>(words[at]);
    if ((is_endless || count) && ++at == words.size())
      throw UsageError(fmt::format("the name of a piece must follow {}", cited(words[at - 1])));
    if (count && (*count == 0 || *count > most_copies))
      throw UsageError("a piece may have from 1 to 10,000 copies");

    std::string name(words[at]);
    if (name.size() == 1 && at + 1 < words.size() && size_named(words[at + 1]) > 0)
      name += std::to_string(size_named(words[++at]));
    std::vector<Polyomino> named = all_of_size(size_named(name));
    const bool is_set = named.size() > 1;
    if (const std::optional<Polyomino> one = shape_named(name)) named = {*one};
    // As in FILNPT.
    for (std::size_t i = 0; size_named(name) == 0 && !shape_named(name) && i < name.size(); ++i) {
      const std::optional<Polyomino> letter = shape_named(name.substr(i, 1));
      if (!letter) {
        throw UsageError(
            fmt::format("{} is not a known piece. Draw it, or write pentominoes, tetrominoes, "
                        "dominoes, a pentomino's letter (F I L N P T U V W X Y Z), or a letter and "
                        "a size, such as L4",
                        cited(words[at])));
      }
      named.push_back(*letter);
    }
    if (is_set && count && *count != named.size())
      throw UsageError(fmt::format("there are {} {}: name the ones to use", named.size(), name));
    const bool is_plural =
        !is_set && !count && words[at].ends_with('s') && size_named(words[at]) > 0;
    for (Polyomino& piece : named) {
      piece.copies =
          is_endless || is_plural ? std::nullopt : std::optional(is_set ? 1 : count.value_or(1));
      pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

}  // namespace pb::exact_cover
