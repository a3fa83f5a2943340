#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/solver.hpp"
#include "cli/terminal/cell_view.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/player.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

bool can_be_watched(const Package* package) { return !package->manifest().watch_rows.empty(); }

const Package& watched_package(const Arguments& arguments) {
  const Package* const first = *std::ranges::find_if(builtin_packages(), can_be_watched);
  const Package* const chosen = arguments.has("challenge") ? &chosen_package(arguments) : first;
  if (can_be_watched(chosen)) return *chosen;
  throw UsageError(
      fmt::format("{} cannot be watched, because it has no step-by-step view ({} has one): use "
                  "`bench solve` instead",
                  chosen->name(), first->name()));
}

}  // namespace

Syntax watch_syntax() {
  return {
      "watch",
      "Usage: bench watch [OPTION...] FILE | - | --puzzle TEXT\n\n"
      "Shows a puzzle after each step of its solution. On a terminal you can step through it or\n"
      "play it. In a pipe, every position is printed as plain text.\n",
      {{"Options",
        {puzzle_option,
         entry_option,
         {"challenge", "NAME|DIR",
          "the puzzle's challenge (default: the first built-in that can be watched)"},
         {"play", nullptr, "start playing at once, and exit at the end"},
         {"delay", "SECONDS", "the pause between steps when playing (default: 0.25)"}}},
       setting_options(),
       compile_options(),
       limit_options()},
      1};
}

Exit watch_command(const Invocation& invocation, const Arguments& arguments) {
  const Package& package = watched_package(arguments);
  const auto delay = std::chrono::round<std::chrono::milliseconds>(
      Seconds(arguments.real("delay", 0, 60).value_or(0.25)));
  note_idle_settings(arguments, {&package});
  Solver solver(invocation, arguments, package, workload_for_solving(arguments, package), true);
  solver.read(chosen_text(arguments));
  catch_interrupts();
  Exit status = Exit::fine;
  bool watching = true;
  for (std::size_t i = 0; i < solver.size() && watching; ++i) {
    const Attempt attempt = solver.solve(i);
    const std::vector<Frame>& frames = attempt.picture.frames;
    const auto draw = [&](const Frame& frame) {
      return cell_view(package.manifest().watch_rows, attempt.picture.scene, frame,
                       wants_colour(STDOUT_FILENO));
    };
    if (solver.size() > 1) print(fmt::format("{}line {}\n", i == 0 ? "" : "\n", solver.line_of(i)));
    if (!is_interactive(STDOUT_FILENO)) {
      for (std::size_t step = 0; step < frames.size(); ++step)
        print(
            fmt::format("{}: {}\n{}\n", step, loggable(frames[step].caption), draw(frames[step])));
    } else if (frames.size() > 1) {
      watching = play(frames, {draw, delay, arguments.has("play")});
    } else if (!frames.empty()) {
      print(draw(frames.front()));
    }
    print(describe(attempt));
    if (!attempt.solution) status = Exit::failed;
  }
  return status;
}

}  // namespace pb
