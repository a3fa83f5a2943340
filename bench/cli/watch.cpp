#include <fmt/format.h>
#include <unistd.h>

#include "challenges/cube/drawing.hpp"
#include "cli/console.hpp"
#include "cli/player.hpp"
#include "cli/solver.hpp"
#include "registry/registry.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace pb {
namespace {

void print_all(std::span<const Frame> frames) {
  for (std::size_t i = 0; i < frames.size(); ++i) {
    print(fmt::format("{}: {}\n{}\n", i, frames[i].caption, cube::terminal_net(frames[i], false)));
  }
}

}  // namespace

Syntax watch_syntax() {
  return {
      "watch",
      "Usage: bench watch [OPTION...] FILE | - | --puzzle TEXT\n\n"
      "Shows the cube after each move of a solve. On a terminal you can step through it or play\n"
      "it; in a pipe, every position is printed as plain text.\n",
      {{"Options",
        {puzzle_option,
         entry_option,
         {"challenge", "cube", "may be left out"},
         {"play", nullptr, "start playing at once, and leave at the end"},
         {"delay", "SECONDS", "between moves when playing (default: 0.25)"}}},
       compile_options(),
       limit_options()},
      1};
}

Exit watch_command(const Invocation& invocation, const Arguments& arguments) {
  if (arguments.text("challenge").value_or("cube") != "cube") {
    throw UsageError("only a cube can be watched; `bench solve` takes the other challenges");
  }
  const bool colour = wants_colour(STDOUT_FILENO);
  const Playback playback{[&](const Frame& frame) { return cube::terminal_net(frame, colour); },
                          std::chrono::round<std::chrono::milliseconds>(
                              Seconds(arguments.real("delay", 0, 60).value_or(0.25))),
                          arguments.has("play")};
  Solver solver(invocation, arguments, challenge_named("cube"));

  catch_interrupts();
  Exit status = Exit::fine;
  bool watching = true;
  for (std::size_t i = 0; i < solver.size() && watching; ++i) {
    const Attempt attempt = solver.solve(i);
    const std::vector<Frame>& frames = attempt.picture.frames;
    if (solver.size() > 1) print(fmt::format("{}line {}\n", i == 0 ? "" : "\n", solver.line_of(i)));
    if (!is_interactive(STDOUT_FILENO)) {
      print_all(frames);
    } else if (frames.size() > 1) {
      watching = play(frames, playback);
    } else if (!frames.empty()) {
      print(playback.draw(frames.front()));
    }
    print(describe(attempt));
    if (!attempt.solution) status = Exit::failed;
  }
  return status;
}

}  // namespace pb
