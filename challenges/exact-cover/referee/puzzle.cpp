#include "challenges/exact-cover/referee/puzzle.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

std::string names_of(const Puzzle& puzzle, std::uint32_t first, std::uint32_t count,
                     const char* separator) {
  std::vector<std::string> names;
  names.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) names.push_back(puzzle.item_name(first + i));
  return joined(names, separator);
}

}  // namespace

std::string Puzzle::item_name(std::uint32_t item) const {
  if (item < item_names.size()) return item_names[item];
  if (item < instance.primary) return "p" + std::to_string(item);
  if (item < instance.item_count()) return "s" + std::to_string(item - instance.primary);
  return "?" + std::to_string(item);
}

std::string Puzzle::colour_name(std::uint32_t colour) const {
  const auto named = colour_names.find(colour);
  return named != colour_names.end() ? named->second : std::to_string(colour);
}

std::string Puzzle::option_name(std::uint32_t option) const {
  const bool labelled = option < option_labels.size() && !option_labels[option].empty();
  return labelled ? option_labels[option] : std::to_string(option);
}

std::string Puzzle::option_text(std::uint32_t option, const char* separator) const {
  std::vector<std::string> words;
  for (const auto [item, colour] : instance.option(option)) {
    words.push_back(item_name(item) + (colour == 0 ? "" : ":" + colour_name(colour)));
  }
  return joined(words, separator);
}

std::string Puzzle::text() const {
  const bool has_empty_option =
      std::ranges::adjacent_find(instance.starts) != instance.starts.end();
  if (instance.primary == 0 || has_empty_option) return as_sets();

  // No option has a bar in it, so this line marks where a puzzle starts in a file of several.
  std::string result = names_of(*this, 0, instance.primary, " ") + " |";
  if (instance.secondary > 0) {
    result += " " + names_of(*this, instance.primary, instance.secondary, " ");
  }
  for (std::uint32_t option = 0; option < instance.option_count(); ++option) {
    result += "\n" + option_text(option);
  }
  return result;
}

std::string Puzzle::as_sets() const {
  std::string result = "Universe: [" + names_of(*this, 0, instance.primary, ",") + "]";
  if (instance.secondary > 0) {
    result += " Secondary: [" + names_of(*this, instance.primary, instance.secondary, ",") + "]";
  }
  result += " Subsets:";
  for (std::uint32_t option = 0; option < instance.option_count(); ++option) {
    result += " [" + option_text(option, ",") + "]";
  }
  return result;
}

}  // namespace pb::exact_cover
