#include "compile/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compile/other_systems.hpp"
#include "compile/toolchain.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Lines = std::vector<std::string_view>;

bool mentions(std::string_view line, std::string_view sign) {
  return line.find(sign) != std::string_view::npos;
}

// It says where the next message comes from.
bool is_preamble(std::string_view line) {
  return line.starts_with("In ") || mentions(line, ": In ") || mentions(line, ": At ") ||
         mentions(line, ":   required ") || trimmed(line).starts_with("from ") ||
         trimmed(line).starts_with("inlined from ");
}

// It quotes the source, or adds a note to the message before.
bool is_sequel(std::string_view line) {
  const std::string_view rest =
      line.substr(std::min(line.find_first_not_of("0123456789"), line.size()));
  return rest.starts_with(' ') || line.starts_with("...") || mentions(line, ": note: ") ||
         line.starts_with("note: ") || line.starts_with("help: ");
}

struct Message {
  Lines lines;
  std::string_view headline;

  [[nodiscard]] bool is_warning() const {
    return headline.starts_with("warning: ") || headline.ends_with(" generated.") ||
           headline.find(": warning: ") < headline.find("error: ");
  }

  // "solver.c:3:9: unused variable 'n'". Empty unless it is about a line of the project's.
  [[nodiscard]] std::string as_warning() const {
    // The bench renames main(), which may then seem to lack its return.
    const bool is_in_main = std::ranges::any_of(
        lines, [](std::string_view line) { return mentions(line, Recipe::unused_main); });
    std::string text = replaced(headline, ": warning: ", ": ");
    // Rust gives the place on a line of its own.
    if (lines.size() > 1 && trimmed(lines[1]).starts_with("--> "))
      text = fmt::format("{}: {}", trimmed(lines[1]).substr(4),
                         headline.substr(headline.find(' ') + 1));
    if (!text.starts_with("./") || mentions(text, "/../include/") ||
        (is_in_main && mentions(text, "-Wreturn-type")))
      return "";
    return shortened(text.substr(2), 300);
  }
};

std::vector<Message> messages_in(std::string_view output) {
  std::vector<Message> messages(1);
  for (const std::string_view line : words_of(output, "\n")) {
    const bool is_headline = !is_preamble(line) && !is_sequel(line);
    if (!messages.back().headline.empty() && (is_headline || is_preamble(line)))
      messages.emplace_back();
    messages.back().lines.push_back(line);
    if (is_headline) messages.back().headline = line;
  }
  return messages;
}

// As in "fatal error: conio.h: No such file or directory", or "'conio.h' file not found".
std::string_view missing_header_in(std::string_view line) {
  constexpr std::string_view sign = "fatal error: ";
  if (!mentions(line, sign)) return "";
  const Lines words = words_of(line.substr(line.find(sign) + sign.size()), " ':");
  return words.empty() ? "" : words.front();
}

}  // namespace

Diagnostics::Diagnostics(std::string_view output) {
  constexpr std::size_t most_warnings = 20;
  constexpr std::size_t most_lines = 30;
  constexpr std::size_t most_characters = 4000;
  std::set<std::string> seen{""};
  std::vector<std::string> rest;
  for (const Message& message : messages_in(output)) {
    if (!message.is_warning()) {
      if (!message.headline.empty())
        rest.insert(rest.end(), message.lines.begin(), message.lines.end());
    } else if (const std::string text = message.as_warning(); seen.insert(text).second) {
      warnings.push_back(text);
    }
  }
  if (warnings.size() > most_warnings) {
    warnings[most_warnings] = fmt::format("and {} more", warnings.size() - most_warnings);
    warnings.resize(most_warnings + 1);
  }
  // The first error is the one to mend.
  if (rest.size() > most_lines) {
    rest[most_lines] = "…";
    rest.resize(most_lines + 1);
  }
  errors = shortened(joined(rest, "\n"), most_characters);
}

LoadProblem Diagnostics::problem() const {
  const Lines lines = words_of(errors, "\n");
  auto telling = std::ranges::find_if(lines, [](std::string_view line) {
    return !is_preamble(line) &&
           (mentions(line, "error") || mentions(line, "undefined reference") ||
            mentions(line, "multiple definition"));
  });
  if (telling == lines.end()) telling = lines.begin();
  std::string cause = telling == lines.end() ? "the compiler failed without printing a message"
                                             : std::string(*telling);
  if (cause.starts_with("./")) cause.erase(0, 2);
  const std::string remedy =
      mentions(errors, "multiple definition")
          ? "all of a folder's sources make one entry, so remove any spare copy. To judge each "
            "file as a separate entry, give the folder to --submissions"
      : mentions(cause, "undefined reference") && (cause.ends_with("_s'") || mentions(cause, "_s("))
          ? "the functions that end in _s are Microsoft's: use the standard ones"
          : remedy_for_header(missing_header_in(cause)).value_or("");
  return {shortened(cause, 300), remedy, errors};
}

}  // namespace pb
