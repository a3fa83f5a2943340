#pragma once

// An instance with the words for its parts.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scramblers/exact-cover/polyomino.hpp"

namespace pb::exact_cover {

struct Puzzle {
  Instance instance;

  // All of these are empty in a generated puzzle.
  std::size_t line = 0;
  std::vector<std::string> item_names;  // also of any that only an option mentions
  std::map<std::uint32_t, std::string> colour_names;
  std::vector<std::string> option_labels;
  std::vector<std::size_t> option_lines;
  std::shared_ptr<const Packing> packing;  // if it was drawn as one

  // "p3" for a primary item, "s0" for a secondary one and "?12" for one out of range, unless the
  // user named it.
  [[nodiscard]] std::string item_name(std::uint32_t item) const;
  [[nodiscard]] std::string colour_name(std::uint32_t colour) const;

  // The user's label, or else its number.
  [[nodiscard]] std::string option_name(std::uint32_t option) const;

  // "A B x:red".
  [[nodiscard]] std::string option_text(std::uint32_t option, const char* separator = " ") const;

  // In Knuth's format if that can hold it, and otherwise as sets.
  [[nodiscard]] std::string text() const;

  // On one line: "Universe: [A,B] Subsets: [A] [B]".
  [[nodiscard]] std::string as_sets() const;
};

}  // namespace pb::exact_cover
