#pragma once

// What the readers of the three forms share.

#include <span>
#include <string_view>
#include <unordered_map>

#include "challenges/exact-cover/referee/puzzle.hpp"
#include "support/text_file.hpp"

namespace pb::exact_cover {

struct Reading {
  const TextFile& file;
  std::vector<Puzzle> puzzles;
  std::vector<std::string> notes;

  void note(const Line& line, std::string_view remark);
  void note_title(const Line& line) { notes.push_back(file.title_note(line)); }
};

// Turns names into numbers. What is only illegal, it keeps for an entry to refuse; what has no
// meaning, it refuses itself.
class Builder {
 public:
  Builder(Reading& reading, const Line& first);

  // All the items come before any option, and the primary ones first.
  void add_item(const Line& line, std::string_view name, bool primary);

  // A word is an item's name, with a colour after a colon if it has one.
  void add_option(const Line& line, std::span<const std::string_view> words,
                  std::string_view label = "");

  // Adds the puzzle to the reading.
  void finish();

 private:
  std::uint32_t number_of(std::string_view name);
  void number_colours();

  Reading& reading_;
  Puzzle puzzle_;
  std::unordered_map<std::string, std::uint32_t> items_;
  std::unordered_map<std::string, std::uint32_t> colours_;  // from 1, in order of appearance
};

}  // namespace pb::exact_cover
