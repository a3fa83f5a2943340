#include <fmt/chrono.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/installation.hpp"
#include "cli/progress_bar.hpp"
#include "cli/reports.hpp"
#include "cli/stage.hpp"
#include "judge/judge.hpp"
#include "judge/machine.hpp"
#include "judge/sandbox.hpp"
#include "record/baseline.hpp"
#include "record/json.hpp"
#include "registry/registry.hpp"
#include "submission/roster.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

Syntax syntax() {
  return {"run",
          "Usage: bench [run] --challenge NAME [OPTION...] [ENTRY...]\n\n"
          "Checks each entry, times those that pass beside the built-in ones, and ranks them.\n"
          "ENTRY is [NAME=]PATH, where PATH is a .so, .dll, .c, .cpp or .rs file, a folder of "
          "sources,\n"
          "a folder of libraries, or a built-in's name.\n",
          {{"What to judge",
            {{"challenge", "NAME", "which challenge, or all; `bench list` shows them"},
             {"submissions", "DIR", "one entry for each file or folder in DIR", true},
             {"suite", "NAME",
              "which of its suites (default: its first); repeat it for a board of each", true},
             cases_option,
             limit_option,
             keep_option,
             seed_option,
             {"no-builtins", nullptr, "leave out the built-in entries"},
             {"reference", "ENTRY", "add each entry's speed-up over this one"}}},
           {"How",
            {{"check", nullptr, "check the given entries, and time nothing"},
             {"rounds", "N", "more rounds separate closer entries (default: 60)"},
             {"clock", "solve|all-in",
              "what ranks cube entries: the solve calls, as timed in the entry's process (the "
              "default), or all its work, as timed by the judge"},
             {"allow-failures", nullptr, "exit with 0 even if an entry fails"}}},
           setting_options(),
           limit_options(),
           report_options()},
          SIZE_MAX};
}

// One board, ready to be judged.
struct Fixture {
  const Challenge* challenge;
  std::string suite;
  std::unique_ptr<Workload> workload;
  Clock clock;
  std::vector<Entrant> entrants;
};

std::vector<const Challenge*> chosen_challenges(const Arguments& arguments) {
  if ((arguments.has("limit") || arguments.has("keep")) && !arguments.has("cases")) {
    throw UsageError("--limit and --keep go with --cases: a suite sets its own");
  }
  if (arguments.text("challenge") != "all") return {&chosen_challenge(arguments)};
  for (const char* option : {"suite", "cases"}) {
    if (!arguments.has(option)) continue;
    throw UsageError(fmt::format("--{} is for one challenge: name it, in place of all", option));
  }
  return {all_challenges().begin(), all_challenges().end()};
}

Clock chosen_clock(const Arguments& arguments, const Challenge& challenge) {
  const std::string name = arguments.text("clock").value_or("solve");
  const std::optional<Clock> clock = clock_named(name);
  if (!clock) throw UsageError(fmt::format("--clock takes solve or all-in, not '{}'", name));
  return challenge.facts().has_solve_clock ? *clock : Clock::all_in;
}

Roster chosen_roster(const Arguments& arguments) {
  // Someone who checks an entry is waiting for that entry, and the built-ins tell them nothing.
  const bool checks_own =
      arguments.has("check") && (!arguments.operands().empty() || arguments.has("submissions"));
  Roster roster =
      assemble({arguments.operands(), arguments.text("reference"),
                !arguments.has("no-builtins") && !checks_own, arguments.texts("submissions"),
                admission_to(*all_challenges().front()).all_functions},
               builtin_entries());
  compile(roster.candidates, chosen_sandbox(arguments));
  return roster;
}

std::vector<Entrant> entrants_for(const Challenge& challenge, const Roster& roster,
                                  bool tell_of_others) {
  const Admission admission = admission_to(challenge);
  std::vector<Entrant> entrants;
  std::size_t other_builtins = 0;
  for (const Candidate& candidate : roster.candidates) {
    if (std::optional<Entrant> entrant = admit(candidate, admission)) {
      entrants.push_back(std::move(*entrant));
    } else if (candidate.submitted && tell_of_others && candidate.builtin) {
      ++other_builtins;
    } else if (candidate.submitted && tell_of_others) {
      tell("note",
           fmt::format("{} enters other challenges only, and is passed over", candidate.path));
    }
  }
  if (other_builtins > 0) {
    tell("note", fmt::format("{} passed over: they enter other challenges only",
                             counted(other_builtins, "built-in is", "built-ins are")));
  }
  return entrants;
}

std::vector<Fixture> prepare(const Arguments& arguments,
                             const std::vector<const Challenge*>& challenges,
                             const Roster& roster) {
  std::vector<Fixture> fixtures;
  for (const Challenge* challenge : challenges) {
    const std::vector<Entrant> entrants = entrants_for(*challenge, roster, challenges.size() == 1);
    const std::size_t suites = std::max<std::size_t>(arguments.texts("suite").size(), 1);
    for (std::size_t i = 0; i < suites && !entrants.empty(); ++i) {
      const WorkloadOptions options = chosen_workload(arguments, *challenge, i);
      fixtures.push_back({challenge, options.suite,
                          make_workload(*challenge, options, !arguments.has("check")),
                          chosen_clock(arguments, *challenge), entrants});
    }
  }
  if (fixtures.empty()) {
    throw UsageError(
        "there is nothing to judge: give an entry for this challenge, or leave the built-ins in");
  }
  return fixtures;
}

bool has_failed_submission(const Board& board, const std::vector<Entrant>& entrants) {
  return std::ranges::any_of(board.entries, [&](const EntryResult& result) {
    const Entrant& entrant = *std::ranges::find(entrants, result.name, &Entrant::name);
    return entrant.from_submissions ? result.verdict != Verdict::pass
                                    : entrant.submitted && is_failure(result.verdict);
  });
}

std::string utc_now() {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

}  // namespace

Exit run_command(const Invocation& invocation) {
  const std::optional<Arguments> parsed = Arguments::parse(syntax(), invocation.words);
  if (!parsed) return Exit::fine;
  const Arguments& arguments = *parsed;

  const std::vector<const Challenge*> challenges = chosen_challenges(arguments);
  const std::uint64_t seed = chosen_seed(arguments);
  const auto rounds =
      static_cast<std::uint32_t>(arguments.whole("rounds", 1, 100'000).value_or(default_rounds));
  Record record{.version = std::string(version()),
                .seed = std::to_string(seed),
                .started = utc_now(),
                .complete = false,
                .machine = describe_machine(),
                .sandbox = chosen_sandbox(arguments)};
  const Reports reports(arguments);
  const Roster roster = chosen_roster(arguments);
  if (reports.has_gate() && !arguments.has("check") &&
      std::ranges::none_of(roster.candidates, &Candidate::builtin)) {
    throw UsageError(
        "--fail-on-regression compares times through the built-in entries, so leave at least one "
        "in");
  }
  const std::vector<Fixture> fixtures = prepare(arguments, challenges, roster);
  const std::optional<Warning> weak_sandbox = sandbox_warning(record.sandbox);
  const std::optional<int> core = pin_to_one_core();

  bool failed = false;
  catch_interrupts();
  try {
    for (const Fixture& fixture : fixtures) {
      const std::string& name = fixture.challenge->facts().name;
      Context context = make_context(invocation, arguments, *fixture.challenge, *fixture.workload,
                                     fixture.suite, seed);
      context.rounds = arguments.has("check") ? 0 : rounds;
      context.clock = fixture.clock;
      // Among several boards, the reference belongs to those that it enters.
      if (challenges.size() == 1 ||
          std::ranges::count(fixture.entrants, roster.reference, &Entrant::name) > 0) {
        context.reference = roster.reference;
      }
      context.core = core;
      Board& board = record.boards.emplace_back([&] {
        ProgressBar bar(name);
        context.progress = [&](std::string_view task, double fraction) {
          bar.show(task, fraction);
        };
        return judge(context, fixture.entrants);
      }());
      board.challenge = name;
      board.suite = fixture.suite;
      if (weak_sandbox) board.warnings.push_back(*weak_sandbox);
      failed |= has_failed_submission(board, fixture.entrants);
      reports.prepare(record);
      if (&fixture == &fixtures.back()) break;
      reports.save_so_far(record);
      reports.show(board);
    }
  } catch (const Interrupted&) {
    if (!record.boards.empty()) reports.finish(record, record.boards.size());
    throw;
  }

  record.complete = true;
  // Through its stored form, so that `bench report` later renders exactly the same.
  record = from_json(to_json(record), "the new record");
  reports.finish(record, record.boards.size() - 1);
  return (failed && !arguments.has("allow-failures")) || has_regression(record) ? Exit::failed
                                                                                : Exit::fine;
}

}  // namespace pb
