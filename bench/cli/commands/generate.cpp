#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/workloads.hpp"
#include "cli/terminal/console.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// A program must get the very bytes, and a terminal no commands.
void print_input(const Descriptor& file) {
  const bool is_shown = isatty(STDOUT_FILENO) != 0;
  std::string chunk(std::size_t{1} << 20, '\0');
  for (ssize_t got = 0; (got = read(file.get(), chunk.data(), chunk.size())) > 0;) {
    const std::string_view text(chunk.data(), got);
    is_shown ? print(loggable_lines(text)) : print(text);
  }
}

}  // namespace

Syntax generate_syntax() {
  return {"generate",
          "Usage: bench generate --challenge NAME [OPTION...]\n\n"
          "Prints puzzles from a suite, in a form that `bench solve` and --cases read.\n",
          {{"Options",
            {challenge_option, suite_option, seed_option, {"count", "N", "how many (default: 1)"}}},
           setting_options(),
           {"For a challenge's own code", {sandbox_option}}}};
}

Exit generate_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  const Package& package = chosen_package(arguments);
  const std::unique_ptr<Workload> workload =
      make_workload(package, chosen_workload(arguments, package), arguments, false);
  const std::uint64_t seed = chosen_seed(arguments);
  const std::size_t batch = workload->traits().largest_slice;
  std::uint64_t left = arguments.whole("count", 0, 1'000'000'000).value_or(1);
  if (package.manifest().program && left > 1)
    throw UsageError(
        "a program's input is a whole file, so make them one at a time, each with its own --seed");
  for (std::uint32_t pass = 0; left > 0; ++pass) {
    const auto cases =
        workload->draw({seed, Purpose::showcase, 0, pass}, {0, std::min(left, batch)});
    std::string text;
    for (std::size_t i = 0; i < cases->size(); ++i) {
      if (package.manifest().program) {
        print_input(cases->input_file(i));
        continue;
      }
      const std::string puzzle = cases->text(i).puzzle;
      text += puzzle + (puzzle.find('\n') == std::string::npos ? "\n" : "\n\n");
    }
    print(package.is_builtin() ? text : loggable_lines(text));
    left -= cases->size();
  }
  if (!arguments.has("seed")) tell("", fmt::format("seed {}", seed));
  return Exit::fine;
}

}  // namespace pb
