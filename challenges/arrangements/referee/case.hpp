#pragma once

#include <map>

#include "challenges/common/search.hpp"
#include "scramblers/arrangements/words.hpp"

namespace pb::arrangements {

struct Puzzle {
  Rules rules;
  std::optional<Word> wanted;  // the visitor stops the search at this word

  // The user's letters. Any other symbol is the Unicode character of its own number.
  std::map<std::uint8_t, std::string> letters;

  [[nodiscard]] std::size_t word_room() const { return sizeof(std::uint32_t) + rules.longest(); }
};

// The visitor stops at the quota's limit, and writes down as many words as it keeps. `key` is for
// the hash of all the words.
CasePtr make_case(Puzzle puzzle, Quota quota, std::uint64_t key,
                  std::uint64_t steps = effort::unlimited);

}  // namespace pb::arrangements
