#include "cli/solver.hpp"

#include <unistd.h>

#include "cli/console.hpp"
#include "cli/installation.hpp"
#include "judge/diagnose.hpp"
#include "judge/sandbox.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

TextFile chosen_text(const Arguments& arguments) {
  const std::optional<std::string> puzzle = arguments.text("puzzle");
  if (puzzle.has_value() == !arguments.operands().empty()) {
    throw UsageError("give either a FILE, or - for standard input, or --puzzle TEXT");
  }
  return puzzle ? TextFile::decode("--puzzle", *puzzle)
                : TextFile::read(arguments.operands().front());
}

WorkloadOptions solve_options(const Arguments& arguments, const Challenge& challenge) {
  // Two show whether a solution is unique.
  constexpr std::int64_t default_limit = 2;
  WorkloadOptions options = chosen_workload(arguments, challenge);
  if (!options.limit && options.keep > default_limit && challenge.facts().is_search) {
    tell("note", "the search stops at 2 solutions: to keep more, give --limit too");
  }
  options.suite = challenge.facts().suites.front().name;
  options.default_limit = default_limit;
  options.trusted_entry = !arguments.has("entry");
  return options;
}

Entrant chosen_entrant(const Arguments& arguments, const Challenge& challenge) {
  const std::string tuned = builtin_named(challenge.facts().tuned_entry).path;
  return single_entrant(arguments.text("entry").value_or(tuned), challenge, arguments);
}

}  // namespace

std::string describe(const Attempt& attempt) {
  if (attempt.solution) return attempt.solution->text + "\n";
  if (attempt.illegal) return "illegal: " + loggable(*attempt.illegal) + "\n";
  if (attempt.failure->verdict == Verdict::unsupported) {
    return "unsupported: " + loggable(attempt.failure->name) + " does not take this puzzle\n";
  }
  return terminal_failure(*attempt.failure, wants_colour(STDOUT_FILENO));
}

Solver::Solver(const Invocation& invocation, const Arguments& arguments, const Challenge& challenge)
    : options_(solve_options(arguments, challenge)),
      puzzles_(challenge.read(chosen_text(arguments), options_)),
      entrant_(chosen_entrant(arguments, challenge)),
      workload_(challenge.workload(options_)),
      context_(make_context(invocation, arguments, challenge, *workload_, options_.suite, 0,
                            hidden_files(arguments, {}), puzzles_)) {
  for (const std::string& note : puzzles_.notes) tell("note", note);
  const std::optional<Warning> weak = sandbox_warning(chosen_sandbox(arguments));
  if (weak && !entrant_.builtin) tell("warning", weak->message);
}

Attempt Solver::solve(std::size_t index) {
  const Puzzles::Source& source = puzzles_.sources[index];
  if (!source.fits_abi) return {.illegal = source.illegal};

  Attempt attempt{.picture = puzzles_.cases->picture(index)};
  std::vector<Frame>& frames = attempt.picture.frames;
  try {
    if (!session_) session_.emplace(context_, entrant_);
    const Outcome outcome = session_->run({puzzles_.cases}, {index, 1}, Scrutiny::watched);
    attempt.illegal = source.illegal;
    if (source.illegal) return attempt;
    attempt.solution = puzzles_.cases->solution(index, {outcome.answers});
    if (!attempt.solution->frames.empty()) frames = std::move(attempt.solution->frames);
  } catch (const EntryFailed& failed) {
    session_.reset();
    attempt.failure = {.name = entrant_.name};
    record_as_found(stage::gate, failed, *attempt.failure);
    if (!failed.fault.frames.empty()) frames = failed.fault.frames;
  }
  return attempt;
}

}  // namespace pb
