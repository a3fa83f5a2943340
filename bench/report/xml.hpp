#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"

namespace pb {

// XML cannot hold most control characters even as references, so they are spelt out first.
inline std::string xml(std::string_view text) {
  std::string result;
  for (const char c : printable_lines(text)) {
    result += c == '&'   ? "&amp;"
              : c == '<' ? "&lt;"
              : c == '>' ? "&gt;"
              : c == '"' ? "&quot;"
                         : std::string(1, c);
  }
  return result;
}

}  // namespace pb
