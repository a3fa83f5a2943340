#include "referee/printed.hpp"

#include <fmt/format.h>

#include <charconv>

#include "referee/board.hpp"
#include "referee/crash_report.hpp"
#include "support/text.hpp"

namespace pb::referee {
namespace {

// The part of its line that lies around this place.
std::string excerpt(std::string_view text, std::size_t at) {
  constexpr std::size_t before = 40;
  constexpr std::size_t longest = 120;
  if (at == text.size()) return "the end of the output";
  const std::size_t line_start = text.substr(0, at).rfind('\n') + 1;
  const std::size_t start = std::max(line_start, at - std::min(at, before));
  const std::string_view line = text.substr(start, text.find('\n', at) - start);
  return fmt::format("'{}{}'", start > line_start ? "…" : "",
                     printable(shortened(line.substr(0, 4 * longest), longest)));
}

Fault wrong_output(std::string_view given, std::size_t given_at, std::string_view right,
                   std::size_t right_at) {
  const std::string line = std::to_string(1 + std::ranges::count(given.substr(0, given_at), '\n'));
  const bool lacks_line_end = given_at == given.size() && right.substr(right_at) == "\n";
  return {
      Verdict::wrong_answer, "printed a wrong answer",
      given.empty()              ? "It printed nothing."
      : given_at == given.size() ? fmt::format("Its output ends in line {}.", line)
                                 : fmt::format("Line {} is {}.", line, excerpt(given, given_at)),
      (lacks_line_end ? "a line break" : excerpt(right, right_at)) + " (the reference's answer)"};
}

// The next one from `at`, which moves to its start. It is empty at the end of the text.
std::string_view token_from(std::string_view text, std::size_t& at) {
  constexpr std::string_view blanks = " \t\n\r\f\v";
  at = std::min(text.find_first_not_of(blanks, at), text.size());
  return text.substr(at, text.find_first_of(blanks, at) - at);
}

// The number that the text starts with, if any.
std::string_view number_at(std::string_view text, double& value) {
  const std::size_t digit = text.starts_with('-') ? 1 : 0;
  if (digit >= text.size() || text[digit] < '0' || text[digit] > '9') return {};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} ? std::string_view(text.begin(), end) : std::string_view{};
}

// A token may hold several reals, as in Oslo=-1.5/7.0. A whole number is a count or a name, and so
// has no tolerance.
bool are_like_tokens(std::string_view given, std::string_view right) {
  while (!right.empty()) {
    double a = 0;
    double b = 0;
    const std::string_view wanted = number_at(right, b);
    const bool is_real =
        wanted.find_first_of(".eE") != std::string_view::npos && !wanted.ends_with('.');
    const std::size_t length = std::max<std::size_t>(wanted.size(), 1);
    const std::string_view own = is_real ? number_at(given, a) : given.substr(0, length);
    if (is_real ? own.empty() || !board().setup.tolerance.allows(a, b)
                : own != right.substr(0, length))
      return false;
    given.remove_prefix(own.size());
    right.remove_prefix(length);
  }
  return given.empty();
}

}  // namespace

std::string_view printed_in(const PbAnswer& answer) {
  return {reinterpret_cast<const char*>(answer.trace.data()), answer.trace.size()};
}

std::optional<Fault> difference_in_output(std::string_view given, std::string_view right) {
  if (given == right) return std::nullopt;
  if (!board().setup.compares_tokens) {
    const std::size_t at = std::ranges::mismatch(given, right).in1 - given.begin();
    return wrong_output(given, at, right, at);
  }
  for (std::size_t given_at = 0, right_at = 0;;) {
    const std::string_view own = token_from(given, given_at);
    const std::string_view wanted = token_from(right, right_at);
    if (own != wanted && !are_like_tokens(own, wanted))
      return wrong_output(given, given_at, right, right_at);
    if (own.empty()) return std::nullopt;
    given_at += own.size();
    right_at += wanted.size();
  }
}

}  // namespace pb::referee

const char* PbGetPrinted(const PbAnswer* answer, size_t* bytes) {
  if (!answer->answered->file)
    pb::referee::mistake("PbGetPrinted needs [program] in challenge.toml");
  if (!answer->printed) answer->printed.emplace(pb::referee::printed_in(*answer));
  if (bytes != nullptr) *bytes = answer->printed->size();
  return answer->printed->c_str();
}
