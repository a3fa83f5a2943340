#include "cli/planning/solver.hpp"

#include <unistd.h>

#include "cli/planning/entrants.hpp"
#include "cli/terminal/console.hpp"
#include "judge/launching/sandbox.hpp"
#include "judge/scheduling/diagnose.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

Entrant chosen_entrant(const Arguments& arguments, const Package& package) {
  const std::optional<std::string> entry = arguments.text("entry");
  if (!entry && package.solver() == nullptr)
    throw UsageError(package.word() + " has no reference to solve with: give --entry");
  return single_entrant(entry ? *entry : package.solver()->path, package, arguments);
}

}  // namespace

NamedText chosen_text(const Arguments& arguments) {
  const std::optional<std::string> puzzle = arguments.text("puzzle");
  if (puzzle.has_value() == !arguments.operands().empty()) {
    throw UsageError("give either a FILE, or - for standard input, or --puzzle TEXT");
  }
  return puzzle ? typed_text(*puzzle) : file_text(arguments.operands().front());
}

std::unique_ptr<Workload> workload_for_solving(const Arguments& arguments, const Package& package) {
  WorkloadOptions options = chosen_workload(arguments, package, "", true);
  options.is_solving = true;
  options.trusts_entry = !arguments.has("entry");
  options.is_for_json = arguments.has("json");
  return make_workload(package, options, arguments, false);
}

std::string describe(const Attempt& attempt) {
  if (attempt.solution) return attempt.solution->text + "\n";
  if (attempt.illegal) return "illegal: " + loggable(*attempt.illegal) + "\n";
  if (attempt.failure->verdict == Verdict::unsupported) {
    return "unsupported: " + loggable(attempt.failure->name) + " does not take this puzzle\n";
  }
  return terminal_failure(*attempt.failure, wants_colour(STDOUT_FILENO));
}

Solver::Solver(const Invocation& invocation, const Arguments& arguments, const Package& package,
               std::unique_ptr<Workload> workload, bool draws, std::optional<Entrant> entrant)
    : invocation_(invocation),
      arguments_(arguments),
      package_(package),
      draws_(draws),
      workload_(std::move(workload)),
      entrant_(std::move(entrant)) {}

const Entrant& Solver::entrant() {
  if (entrant_) return *entrant_;
  entrant_ = chosen_entrant(arguments_, package_);
  const std::optional<Warning> weak = sandbox_warning(chosen_sandbox(arguments_));
  if (weak && !entrant_->builtin) tell("warning", weak->message);
  return *entrant_;
}

void Solver::take(Puzzles puzzles) {
  puzzles_ = std::move(puzzles);
  if (context_ && context_->traits.capacity.holds(traits_for(*workload_, puzzles_).capacity))
    return;
  session_.reset();
  context_.emplace(make_context(invocation_, arguments_, package_, *workload_, "", 0,
                                {&entrant(), 1}, hidden_files(arguments_, {}), puzzles_));
}

void Solver::read(const NamedText& text) {
  take(workload_->read(text));
  for (const std::string& note : puzzles_.notes) tell("note", note);
}

Attempt Solver::solve(std::size_t index) {
  const CaseSource& source = puzzles_.sources[index];
  if (!source.fits_abi) return {.illegal = source.illegal};

  Attempt attempt{.picture = draws_ ? puzzles_.cases->picture(index) : Picture{}};
  std::vector<Frame>& frames = attempt.picture.frames;
  try {
    if (!session_) session_.emplace(*context_, *entrant_);
    const Outcome outcome = session_->run({puzzles_.cases}, {index, 1}, CheckMode::watched);
    session_->forget_history();
    attempt.illegal = source.illegal;
    if (source.illegal) return attempt;
    attempt.solution = puzzles_.cases->solution(index, {outcome.answers});
    if (!attempt.solution->frames.empty()) frames = std::move(attempt.solution->frames);
  } catch (const EntryFailed& failed) {
    session_.reset();
    attempt.failure = {.name = entrant_->name};
    record_as_found(stage::gate, failed, *attempt.failure);
    if (!failed.fault.frames.empty()) frames = failed.fault.frames;
  }
  return attempt;
}

}  // namespace pb
