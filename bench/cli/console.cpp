#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool is_interactive(int fd) { return isatty(fd) == 1 && variable("TERM") != "dumb"; }

bool wants_colour(int fd) { return is_interactive(fd) && variable("NO_COLOR").empty(); }

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_if_interrupted();
    throw UsageError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

void print_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void tell(std::string_view kind, std::string_view message) {
  print_to_stderr(
      fmt::format("bench: {}{}{}\n", kind, kind.empty() ? "" : ": ", loggable(message)));
}

}  // namespace pb
