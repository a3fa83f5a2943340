#pragma once

// In Knuth's format, # is a character like any other, but people also start comments with it. The
// list of items settles which it is in an option, and the options settle which it is in the list.

#include "challenges/exact-cover/referee/item_list.hpp"

namespace pb::exact_cover {

struct Run {
  std::size_t length = 0;     // the first line, and the options and comments that follow it
  std::vector<Line> content;  // those lines less their comments; empty unless they are a puzzle
};

// Tries the first line as a list of items. Throws UsageError if a # in it could be either thing.
Run puzzle_at_front(const TextFile& file, Lines lines);

}  // namespace pb::exact_cover
