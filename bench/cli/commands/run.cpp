#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/planning/contexts.hpp"
#include "cli/planning/reports.hpp"
#include "cli/planning/run_plan.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "contest/award.hpp"
#include "installation/installation.hpp"
#include "judge/launching/machine.hpp"
#include "judge/launching/sandbox.hpp"
#include "judge/scheduling/judge.hpp"
#include "record/baseline.hpp"
#include "record/json.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::optional<Shard> chosen_shard(const Arguments& arguments, std::uint32_t rounds) {
  const std::optional<std::string> text = arguments.text("shard");
  if (!text) return std::nullopt;
  const std::vector<std::string_view> parts = split(*text, '/');
  const std::uint32_t index = parse_number<std::uint32_t>(parts.front()).value_or(0);
  const std::uint32_t count = parse_number<std::uint32_t>(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count) {
    throw UsageError(
        fmt::format("--shard takes I/N, with I from 1 to N, as in 2/4; not {}", cited(*text)));
  }
  if (arguments.has("check")) throw UsageError("--shard splits the rounds, and --check has none");
  if (count > rounds) {
    throw UsageError(
        fmt::format("{} cannot be split {} ways: raise --rounds", counted(rounds, "round"), count));
  }
  if (!arguments.has("seed"))
    throw UsageError("--shard needs --seed, and the same one for every shard");
  for (const char* option : {"redact", "baseline"}) {
    if (arguments.has(option))
      throw UsageError(fmt::format("give --{} to `bench merge`, and not to a shard", option));
  }
  return Shard{index, count, rounds};
}

Record blank_record(const Arguments& arguments, const std::optional<ContestFile>& contest,
                    std::uint64_t seed, std::uint32_t rounds) {
  Record record{.version = std::string(version()),
                .seed = std::to_string(seed),
                .started = utc_text(
                    std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())),
                .complete = false,
                .machine = describe_machine(),
                .sandbox = chosen_sandbox(arguments),
                .rules = chosen_rules(arguments),
                .compile_flags = chosen_flags(arguments),
                .shard = chosen_shard(arguments, rounds)};
  if (contest) {
    record.contest = {.title = contest->title, .late = contest->ranks_late ? "rank" : "exclude"};
    if (contest->deadline) record.contest->deadline = utc_text(*contest->deadline);
  }
  return record;
}

Board judged(const BoardSpec& spec, Context context) {
  const std::string& name = spec.package->name();
  ProgressBar bar(name);
  context.progress = [&](std::string_view task, double fraction) { bar.show(task, fraction); };
  context.clock = spec.clock;
  context.reference = spec.reference;
  Board board = judge(context, spec.entrants);
  board.challenge = name;
  board.suite = spec.suite;
  board.figures = spec.package->manifest().figures;
  return board;
}

bool has_failed_submission(const Board& board, const std::vector<Entrant>& entrants) {
  return std::ranges::any_of(board.entries, [&](const EntryResult& result) {
    const Entrant& entrant = *std::ranges::find(entrants, result.name, &Entrant::name);
    return entrant.must_enter ? result.verdict != Verdict::pass
                              : entrant.submitted && is_failure(result.verdict);
  });
}

}  // namespace

Syntax run_syntax() {
  static std::string clocks;
  clocks = joined(known_clocks(), "|");
  return {"run",
          "Usage: bench [run] --challenge NAME [OPTION...] [ENTRY...]\n"
          "       bench [run] --contest FILE.toml [OPTION...]\n\n"
          "Checks each entry, times those that pass beside the built-in ones, and ranks them.\n"
          "ENTRY is [NAME=]PATH, where PATH is a .so, .dll, .c, .cpp or .rs file, a folder of "
          "sources,\n"
          "a folder of libraries, or a built-in's name.\n",
          {{"What to judge",
            {{"challenge", "NAME|DIR", "a challenge's folder, one that `bench list` shows, or all"},
             {"contest", "FILE.toml", "judge the contest that this describes, and name its winner"},
             {"submissions", "DIR", "one entry for each file or folder in DIR", true},
             {"suite", "NAME",
              "which of its suites (default: its first); repeat it for a board of each", true},
             cases_option,
             seed_option,
             {"no-builtins", nullptr, "leave out the built-in entries"},
             {"reference", "ENTRY", "add each entry's speed-up over this one"}}},
           {"How",
            {{"check", nullptr, "check the given entries, and time nothing"},
             {"rounds", "N", "more rounds separate closer entries (default: 60)"},
             {"clock", clocks.c_str(),
              "all-in ranks all of an entry's work, as timed by the judge (the default). Any other "
              "is a challenge's own clock, which is read in the entry's process"},
             {"shard", "I/N", "run the Ith of N shares of the rounds, for `bench merge`"},
             allow_failures_option}},
           setting_options(),
           compile_options(),
           limit_options(),
           report_options()},
          SIZE_MAX};
}

Exit run_command(const Invocation& invocation, const Arguments& typed) {
  Arguments arguments = typed;
  const std::optional<ContestFile> contest = apply_contest(arguments);
  const std::uint64_t seed = chosen_seed(arguments);
  const auto rounds = static_cast<std::uint32_t>(
      arguments.whole("rounds", 1, most_rounds).value_or(default_rounds));
  Record record = blank_record(arguments, contest, seed, rounds);
  const RoundSubset subset =
      record.shard ? RoundSubset{record.shard->index - 1, record.shard->count} : RoundSubset{};
  const Reports reports(arguments);
  if (record.shard && !reports.has_record())
    throw UsageError("a shard is of use only to `bench merge`: add --report FILE.json");
  const RunPlan plan = plan_run(arguments, contest);
  if (record.shard) record.shard->settings = plan.settings;
  const std::optional<Warning> weak_sandbox = sandbox_warning(record.sandbox);
  const std::optional<int> core = pin_to_one_core();

  bool failed = false;
  catch_interrupts();
  try {
    for (const BoardSpec& spec : plan.boards) {
      Context context = make_context(invocation, arguments, *spec.package, *spec.workload,
                                     spec.suite, seed, spec.entrants, plan.hidden);
      context.rounds = arguments.has("check") ? 0 : subset.rounds_in(rounds);
      context.subset = subset;
      context.core = core;
      context.annotate = [&](Board& board) { plan.contestants.annotate(board); };
      Board& board = record.boards.emplace_back(judged(spec, context));
      if (weak_sandbox) board.warnings.push_back(*weak_sandbox);
      failed |= has_failed_submission(board, spec.entrants);
      reports.prepare(record);
      if (&spec == &plan.boards.back()) break;
      reports.save_so_far(record);
      reports.show(record, board);
    }
  } catch (const Interrupted&) {
    if (!record.boards.empty()) reports.finish(record, record.boards.size());
    throw;
  }

  record.complete = true;
  if (record.shard) record.shard->has_failed_entry = failed;
  // Through its stored form, so that `bench report` later renders exactly the same.
  record = from_json(to_json(record), "the new record");
  if (contest && !record.shard) decide_winners(record, seed);
  reports.finish(record, record.boards.size() - 1);
  return (failed && !arguments.has("allow-failures")) || has_regression(record) ? Exit::failed
                                                                                : Exit::fine;
}

}  // namespace pb
