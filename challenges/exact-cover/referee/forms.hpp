#pragma once

// The three ways to write a puzzle. Each reader takes some lines, which may hold several puzzles,
// and throws UsageError.

#include "challenges/exact-cover/referee/builder.hpp"
#include "challenges/exact-cover/referee/item_list.hpp"

namespace pb::exact_cover {

// "Universe: [A,B]" and "Subsets: [A] [B]".
bool has_sets(Lines lines);
void read_sets(Reading& reading, Lines lines);

// Rows of 0s and 1s, with or without labels.
bool is_matrix(Lines lines);
void read_matrices(Reading& reading, Lines lines);

// Knuth's format.
void read_dlx(Reading& reading, Lines lines);

}  // namespace pb::exact_cover
