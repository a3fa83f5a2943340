#include "judge/launching/last_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/table_cells.hpp"
#include "support/text.hpp"
#include "wire/protocol.hpp"

namespace pb {
namespace {

constexpr auto nowhere = std::string::npos;

std::string_view line_from(std::string_view text, std::size_t start) {
  return text.substr(start, text.find('\n', start) - start);
}

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

// Each of these takes its report off the end of the text. A fault's detail is shown even where the
// case is secret, so it has none of the report's free text.
std::optional<Fault> take_address_report(std::string& text) {
  constexpr std::string_view sign = "==ERROR: AddressSanitizer: ";
  constexpr std::string_view summary = "SUMMARY: AddressSanitizer: ";
  const std::size_t start = text.rfind(sign);
  if (start == nowhere) return std::nullopt;
  const std::string report = text.substr(start);
  text.erase(start_of_line(text, start));
  text.erase(std::min(text.rfind(std::string(65, '=')), text.size()));

  std::string kind = "an invalid use of memory";
  for (const char* known :
       {"heap-buffer-overflow", "stack-buffer-overflow", "global-buffer-overflow",
        "stack-buffer-underflow", "heap-use-after-free", "stack-use-after-return",
        "stack-use-after-scope", "double-free", "bad-free", "alloc-dealloc-mismatch",
        "memcpy-param-overlap", "negative-size-param"}) {
    if (report.find(known) != nowhere &&
        report.find(known) <= report.find(summary) + summary.size())
      kind = known;
  }
  std::vector<std::string> facts;
  for (const std::string_view line : words_of(report, "\n")) {
    if (line.starts_with("READ of") || line.starts_with("WRITE of"))
      facts.push_back("a " + lower_case(line.substr(0, line.find(" at "))));
    if (const std::size_t at = line.find(" is located "); at != nowhere) {
      const std::size_t end =
          std::min({line.find(" ["), line.find(" defined in"), line.find(" of thread")});
      facts.push_back("the address" + std::string(line.substr(at, end - at)));
    }
    if (const std::size_t at = line.find(" <== "); at != nowhere && line.find('\'') < at)
      facts.push_back("it is next to " +
                      std::string(line.substr(line.find('\''), at - line.find('\''))));
  }
  return Fault{Verdict::crash, "AddressSanitizer found " + kind, joined(facts, "\n"),
               "reads and writes only in memory that the entry owns and has not freed"};
}

std::optional<Fault> take_behaviour_report(std::string& text) {
  constexpr std::string_view sign = ": runtime error: ";
  const std::size_t start = text.rfind(sign);
  if (start == nowhere) return std::nullopt;
  Fault fault{Verdict::crash, "UndefinedBehaviorSanitizer found undefined behaviour",
              std::string(line_from(text, start + sign.size())),
              "code with no undefined behaviour"};
  text.erase(start_of_line(text, start));
  return fault;
}

}  // namespace

LastWords::LastWords(std::string text) {
  constexpr std::size_t most_bytes = 2048;
  for (std::size_t at = 0; (at = text.find(wire::stack_mark, at)) != nowhere;) {
    const std::string_view line = line_from(text, at);
    if (const auto place = parse_number<std::uint64_t>(line.substr(wire::stack_mark.size())))
      stack.push_back(*place);
    text.erase(at, line.size() + 1);
  }
  // As a sanitizer starts, it complains of the sandbox.
  for (std::size_t at = 0; (at = text.find("==WARNING: reading executable name", at)) != nowhere;) {
    at = start_of_line(text, at);
    text.erase(at, line_from(text, at).size() + 1);
  }
  finding = take_address_report(text);
  if (!finding) finding = take_behaviour_report(text);
  output = text.size() > most_bytes ? "…" + text.substr(text.size() - most_bytes) : std::move(text);
}

}  // namespace pb
