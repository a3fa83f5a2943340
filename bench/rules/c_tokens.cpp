#include "rules/c_tokens.hpp"

#include <cctype>
#include <utility>

namespace pb {
namespace {

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$';
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) {
    std::size_t line = 1;
    while (!source.empty()) {
      const std::size_t splice = source.starts_with("\\\n")     ? 2
                                 : source.starts_with("?\?/\n") ? 4
                                                                : 0;
      if (splice == 0) {
        text_ += source.front();
        line_of_.push_back(line);
      }
      line += splice > 0 || source.front() == '\n' ? 1 : 0;
      source.remove_prefix(splice > 0 ? splice : 1);
    }
  }

  std::vector<CToken> run() {
    while (at_ < text_.size()) {
      const std::string_view rest = std::string_view(text_).substr(at_);
      if (rest.starts_with("/*")) {
        skip_past(rest.find("*/", 2), 2);
      } else if (rest.starts_with("//")) {
        add("//");
        skip_past(rest.find('\n'), 0);
      } else if (rest[0] == '"' || rest[0] == '\'') {
        add("\"");
        skip_literal(rest[0]);
      } else if (rest[0] == '<' && follows_include()) {
        skip_past(rest.find_first_of(">\n"), 0);
      } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
        at_line_start_ |= text_[at_++] == '\n';
      } else {
        std::size_t length = 1;
        while (is_word_character(rest[0]) && length < rest.size() &&
               is_word_character(rest[length]))
          ++length;
        add(rest.substr(0, length));
        at_ += length;
      }
    }
    return std::move(tokens_);
  }

 private:
  void add(std::string_view text) {
    tokens_.push_back({std::string(text), line_of_[at_], std::exchange(at_line_start_, false)});
  }

  void skip_past(std::size_t offset, std::size_t length) {
    at_ = offset == std::string_view::npos ? text_.size() : at_ + offset + length;
  }

  // A stray quote, as in prose under #if 0, ends with its line.
  void skip_literal(char quote) {
    for (++at_; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
      if (text_[at_] == quote) {
        ++at_;
        return;
      }
      if (text_[at_] == '\\') ++at_;
    }
  }

  [[nodiscard]] bool follows_include() const {
    const std::size_t count = tokens_.size();
    return count >= 2 && tokens_[count - 1].text == "include" && tokens_[count - 2].text == "#";
  }

  std::string text_;
  std::vector<std::size_t> line_of_;
  std::size_t at_ = 0;
  bool at_line_start_ = true;
  std::vector<CToken> tokens_;
};

std::vector<CToken> without_if_0(const std::vector<CToken>& tokens) {
  const auto on_line = [&](std::size_t i) {
    return i < tokens.size() && !tokens[i].starts_line ? std::string_view(tokens[i].text) : "";
  };
  std::vector<CToken> kept;
  std::size_t depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text == "#" && tokens[i].starts_line) {
      const std::string_view directive = on_line(i + 1);
      const bool is_if_0 = directive == "if" && on_line(i + 2) == "0" &&
                           (on_line(i + 3).empty() || on_line(i + 3) == "//");
      if (depth == 0 ? is_if_0 : directive.starts_with("if")) {
        ++depth;
      } else if (depth > 0 &&
                 (directive == "endif" || (depth == 1 && directive.starts_with("el")))) {
        --depth;
      }
    }
    if (depth == 0) kept.push_back(tokens[i]);
  }
  return kept;
}

}  // namespace

std::vector<CToken> c_tokens(std::string_view source) { return without_if_0(Lexer(source).run()); }

}  // namespace pb
