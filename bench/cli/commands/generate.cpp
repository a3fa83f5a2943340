#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/file_guard.hpp"
#include "cli/planning/solver.hpp"
#include "cli/terminal/console.hpp"
#include "report/sheet.hpp"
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

// The solver takes the cases, to find their answers.
void add_to_sheet(const std::shared_ptr<const Cases>& cases, Solver& solver,
                  std::vector<SheetPuzzle>& sheet) {
  solver.take({cases, std::vector<CaseSource>(cases->size())});
  for (std::size_t i = 0; i < cases->size(); ++i) {
    SheetPuzzle& added = sheet.emplace_back(SheetPuzzle{cases->text(i).about, cases->picture(i)});
    if (added.puzzle.frames.empty())
      throw UsageError(
          "--sheet cannot draw these puzzles: they have no pictures, or are too large");
    Attempt attempt = solver.solve(i);
    // Without labels, the last frame is the same for every puzzle.
    if (attempt.solution && attempt.solution->exists &&
        !attempt.picture.frames.back().labels.empty())
      added.answer = std::move(attempt.picture);
  }
}

}  // namespace

Syntax generate_syntax() {
  return {"generate",
          "Usage: bench generate --challenge NAME [OPTION...]\n\n"
          "Prints puzzles from a suite, in a form that `bench solve` and --cases read.\n",
          {{"Options",
            {challenge_option,
             suite_option,
             seed_option,
             {"count", "N", "how many puzzles to print (default: 1)"},
             {"sheet", "FILE.html",
              "also write a printable page of the puzzles, with the answers at the end"}}},
           setting_options(),
           {"For a challenge's own code", {sandbox_option}}}};
}

Exit generate_command(const Invocation& invocation, const Arguments& arguments) {
  constexpr std::uint64_t most_on_a_sheet = 1000;
  const Package& package = chosen_package(arguments);
  const std::optional<std::string> sheet_path = arguments.text("sheet");
  if (sheet_path) {
    const std::string extension =
        lower_case(std::filesystem::path(*sheet_path).extension().string());
    if (extension != ".html" && extension != ".htm")
      throw UsageError("--sheet writes a web page, so the file's name must end in .html");
    guard_files(arguments, {});
    outlive_standard_output();
  }
  Solver solver(invocation, arguments, package,
                make_workload(package, chosen_workload(arguments, package), arguments, false),
                true);
  const std::uint64_t seed = chosen_seed(arguments);
  const std::size_t batch = solver.workload().traits().largest_slice;
  std::uint64_t left =
      arguments.whole("count", 0, sheet_path ? most_on_a_sheet : 1'000'000'000).value_or(1);
  if (package.manifest().program && left > 1)
    throw UsageError(
        "each case of this challenge is a whole input file, so generate them one at a time, each "
        "with its own --seed");
  std::vector<SheetPuzzle> sheet;
  for (std::uint32_t pass = 0; left > 0; ++pass) {
    const std::shared_ptr<const Cases> cases =
        solver.workload().draw({seed, Purpose::showcase, 0, pass}, {0, std::min(left, batch)});
    if (sheet_path) add_to_sheet(cases, solver, sheet);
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
  if (sheet_path)
    write_atomically(*sheet_path,
                     to_sheet(fmt::format("{}, seed {}", package.name(), seed), sheet));
  if (!arguments.has("seed")) tell("", fmt::format("seed {}", seed));
  return Exit::fine;
}

}  // namespace pb
