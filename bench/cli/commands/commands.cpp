#include "cli/commands/commands.hpp"

#include <array>

namespace pb {

std::span<const Command> all_commands() {
  static constexpr auto commands = std::to_array<Command>({
      {"run", "check, time and rank entries (the default)", run_syntax, run_command},
      {"list", "show the challenges, their suites and the built-in entries", list_syntax,
       list_command},
      {"new", "write a starter entry, in C, C++ or Rust", new_syntax, new_command},
      {"solve", "solve your own puzzles", solve_syntax, solve_command},
      {"watch", "show a puzzle being solved, step by step", watch_syntax, watch_command},
      {"profile", "run an entry in this process, for perf, gdb, valgrind or a sanitizer",
       profile_syntax, profile_command},
      {"generate", "print puzzles from a suite", generate_syntax, generate_command},
      {"report", "show the records of earlier runs, or make reports from them", report_syntax,
       report_command},
      {"merge", "combine the shards of a run, and rank the entries", merge_syntax, merge_command},
      {"challenge", "write, verify or pack a challenge of your own", challenge_syntax,
       challenge_command},
      {"serve", "run a live contest as a website", serve_syntax, serve_command},
      {"submit", "send an entry to a live contest, and wait for its verdict", submit_syntax,
       submit_command},
      {"autograder", "make a Gradescope autograder from a graded contest", autograder_syntax,
       autograder_command},
  });
  return commands;
}

}  // namespace pb
