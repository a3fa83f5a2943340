#pragma once

// Just enough of a C lexer to tell code from comments and strings.

#include <string>
#include <string_view>
#include <vector>

namespace pb {

struct CToken {
  std::string text;  // a word, a number, one mark, "//" for such a comment, or "\"" for a literal
  std::size_t line = 0;
  bool starts_line = false;
};

// Spliced lines are joined, and what lies under `#if 0` is left out. Lines end in \n.
std::vector<CToken> c_tokens(std::string_view source);

}  // namespace pb
