#include "cli/planning/text_parts.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text_file.hpp"

namespace pb {

NamedText TextParts::next() {
  // A part and its answers stay in the cache, and are worth waking three processes for.
  constexpr std::size_t usual_bytes = 128 << 10;
  NamedText part{path_ == "-" ? "standard input" : path_, std::exchange(unused_, {}), line_};
  std::string& text = part.text;
  for (std::size_t searched = 0; !has_ended_;) {
    has_ended_ = !read_some(file_, path_, text);
    if (has_ended_ || text.size() < usual_bytes) continue;
    const std::size_t last =
        std::string_view(text).substr(searched, text.size() - 1 - searched).rfind('\n');
    if (last != std::string::npos) {
      // In UTF-16, a zero may follow as the other half of the line's end.
      std::size_t end = searched + last + 1;
      if (end % 2 == 1 && text[end] == '\0') ++end;
      unused_ = text.substr(end);
      text.resize(end);
      break;
    }
    searched = text.size() - 1;
    if (text.size() > largest_text_file) {
      throw UsageError(fmt::format("{} is larger than the limit of {}", part.name,
                                   format_bytes(largest_text_file)));
    }
  }
  for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
    ++line_;
  return part;
}

}  // namespace pb
