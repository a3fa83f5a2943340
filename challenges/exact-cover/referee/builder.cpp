#include "challenges/exact-cover/referee/builder.hpp"

#include <fmt/format.h>

#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {

void Reading::note(const Line& line, std::string_view remark) {
  notes.push_back(fmt::format("{}: {}", file.place(line.number), remark));
}

Builder::Builder(Reading& reading, const Line& first) : reading_(reading) {
  puzzle_.line = first.number;
}

void Builder::add_item(const Line& line, std::string_view name, bool primary) {
  Instance& instance = puzzle_.instance;
  if (!items_.emplace(name, instance.item_count()).second) {
    reading_.file.refuse(line, fmt::format("item {} is listed twice", cited(name)));
  }
  puzzle_.item_names.emplace_back(name);
  ++(primary ? instance.primary : instance.secondary);
}

std::uint32_t Builder::number_of(std::string_view name) {
  if (const auto known = items_.find(std::string(name)); known != items_.end()) {
    return known->second;
  }
  // This is how the bench itself writes an item that is out of range.
  if (const auto stray =
          name.starts_with('?') ? parse_number<std::uint32_t>(name.substr(1)) : std::nullopt;
      stray && *stray >= puzzle_.item_names.size()) {
    return *stray;
  }
  puzzle_.item_names.emplace_back(name);
  return items_[std::string(name)] = static_cast<std::uint32_t>(puzzle_.item_names.size() - 1);
}

void Builder::add_option(const Line& line, std::span<const std::string_view> words,
                         std::string_view label) {
  Option option;
  for (const std::string_view word : words) {
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos || items_.contains(std::string(word))) {
      option.push_back({number_of(word)});
      continue;
    }
    if (colon == 0 || colon + 1 == word.size()) {
      reading_.file.refuse(
          line,
          fmt::format("{} needs an item before its colon and a colour after it", cited(word)));
    }
    const auto colour = colours_.emplace(word.substr(colon + 1), colours_.size() + 1).first;
    option.push_back({number_of(word.substr(0, colon)), colour->second});
  }
  puzzle_.instance.add(option);
  puzzle_.option_lines.push_back(line.number);
  if (label.empty()) return;
  puzzle_.option_labels.resize(puzzle_.option_lines.size());
  puzzle_.option_labels.back() = label;
}

// A colour that is written as a positive number keeps it, so a failing case reads back exactly.
void Builder::number_colours() {
  std::vector<std::string> names(colours_.size() + 1);
  std::vector<std::uint32_t> numbers(names.size());
  for (const auto& [name, order] : colours_) {
    names[order] = name;
    if (const auto number = parse_number<std::uint32_t>(name); number && name.front() != '0') {
      puzzle_.colour_names[numbers[order] = *number] = name;
    }
  }
  std::uint32_t unused = 1;
  for (std::size_t order = 1; order < names.size(); ++order) {
    if (numbers[order] != 0) continue;
    while (!puzzle_.colour_names.emplace(unused, names[order]).second) ++unused;
    numbers[order] = unused;
  }
  for (std::uint32_t& colour : puzzle_.instance.colours) colour = numbers[colour];
}

void Builder::finish() {
  number_colours();
  const Instance& instance = puzzle_.instance;
  std::vector<std::uint32_t> idle;
  for (std::uint32_t option = 0; option < instance.option_count(); ++option) {
    if (!instance.can_be_chosen(option)) idle.push_back(option);
  }
  if (!idle.empty() && !defect_of(instance)) {
    reading_.note(
        {puzzle_.option_lines[idle.front()]},
        fmt::format(
            "option {} has no primary item, so it is never chosen{}",
            puzzle_.option_name(idle.front()),
            idle.size() == 1 ? "" : "; the same goes for " + counted(idle.size() - 1, "other")));
  }
  reading_.puzzles.push_back(std::move(puzzle_));
}

}  // namespace pb::exact_cover
