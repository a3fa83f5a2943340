#pragma once

// Knuth's own rules. A name is any word with no colon or bar, and a colour is whatever follows a
// colon. Blank lines and comments mean nothing.

#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "support/text_file.hpp"

namespace pb::exact_cover {

using Lines = std::span<const Line>;
using Words = std::vector<std::string_view>;
using Names = std::unordered_set<std::string_view>;

// The words of a line. The bar in "A |x" is a word of its own.
Words names_in(std::string_view text, std::string_view separators = " \t");

// "x", from "x:red".
inline std::string_view item_in(std::string_view word) { return word.substr(0, word.find(':')); }

// A bar that is not a colour, as only a list of items has.
bool has_bar(std::string_view text);

// Whether these are a list of items and its options, and could not well be a matrix.
bool is_plain_dlx(Lines lines);

}  // namespace pb::exact_cover
