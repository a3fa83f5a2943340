#include "cli/terminal/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

bool outlives_output = false;
int output_error = 0;

}  // namespace

bool is_interactive(int fd) { return isatty(fd) == 1 && env_var("TERM") != "dumb"; }

bool wants_colour(int fd) { return is_interactive(fd) && !env_var("NO_COLOR"); }

void print(std::string_view text) {
  if (output_error != 0) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return;
  output_error = errno;
  throw_if_interrupted();
  if (!outlives_output) throw_if_printing_failed();
}

void outlive_standard_output() {
  outlives_output = true;
  std::signal(SIGPIPE, SIG_IGN);
}

void throw_if_printing_failed() {
  if (output_error == 0 || (outlives_output && output_error == EPIPE)) return;
  throw UsageError(fmt::format("cannot write to standard output: {}", std::strerror(output_error)));
}

void print_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void tell(std::string_view kind, std::string_view message) {
  print_to_stderr(
      fmt::format("bench: {}{}{}\n", kind, kind.empty() ? "" : ": ", loggable(message)));
}

}  // namespace pb
