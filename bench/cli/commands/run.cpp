#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/planning/contexts.hpp"
#include "cli/planning/reports.hpp"
#include "cli/planning/resume.hpp"
#include "cli/planning/run_plan.hpp"
#include "cli/planning/teachers_reports.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "contest/award.hpp"
#include "installation/installation.hpp"
#include "judge/launching/machine.hpp"
#include "judge/launching/sandbox.hpp"
#include "judge/scheduling/judge.hpp"
#include "record/json.hpp"
#include "record/regression_gate.hpp"
#include "report/cells.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Nothing if they are to stop by themselves. What was typed overrules a contest's choice.
std::optional<std::uint32_t> chosen_rounds(const Arguments& typed, Arguments& arguments,
                                           bool was_timed) {
  if (typed.has("rounds") != typed.has("budget"))
    arguments.remove(typed.has("rounds") ? "budget" : "rounds");
  if (arguments.has("budget") && arguments.has("rounds"))
    throw UsageError(
        "--rounds sets the number of rounds, and --budget sets a time for them: choose one");
  if (typed.has("budget") && arguments.has("shard"))
    throw UsageError("--shard needs a fixed number of rounds: give --rounds in place of --budget");
  if (arguments.has("shard")) arguments.remove("budget");
  const auto rounds = arguments.whole("rounds", 1, most_rounds);
  if (rounds) return static_cast<std::uint32_t>(*rounds);
  const bool must_be_fixed = arguments.has("shard") ||
                             (arguments.has("baseline") && !arguments.has("budget") && !was_timed);
  return must_be_fixed ? std::optional(usual_fixed_rounds) : std::nullopt;
}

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
  if (arguments.has("check"))
    throw UsageError(
        "--shard splits the rounds, and --check runs no rounds: leave out one of the two");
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
                .sanitized = arguments.has("sanitize"),
                .compile_flags = chosen_flags(arguments),
                .shard = chosen_shard(arguments, rounds)};
  if (contest) {
    record.contest = {.title = contest->title, .late = contest->ranks_late ? "rank" : "exclude"};
    if (contest->deadline) record.contest->deadline = utc_text(*contest->deadline);
  }
  return record;
}

// Puts it in the place of the like board, if the record has one.
Board& put(Board board, const BoardSpec& spec, Record& record) {
  board.challenge = spec.package->name();
  board.suite = spec.suite;
  board.is_secret = spec.is_secret;
  board.figures = spec.package->manifest().figures;
  const Board* known = spec.among(record.boards);
  if (known == nullptr) return record.boards.emplace_back(std::move(board));
  return record.boards[known - record.boards.data()] = std::move(board);
}

Board judged(const BoardSpec& spec, Context context) {
  ProgressBar bar(spec.package->name());
  context.progress = [&](std::string_view task, double fraction) { bar.show(task, fraction); };
  context.clock = spec.clock;
  context.reference = spec.reference;
  context.rubric = spec.rubric;
  if (spec.graded_cases) context.graded_cases = &*spec.graded_cases;
  return judge(context, spec.entrants);
}

// All of it before any work, so that a refusal changes nothing.
void require_like_boards(const RunPlan& plan, const Record& earlier,
                         std::optional<std::uint32_t> rounds, const std::string& path) {
  for (const BoardSpec& spec : plan.boards) {
    const Board* before = spec.among(earlier.boards);
    if (before == nullptr) continue;
    const Workload::Traits traits = spec.workload->traits();
    require_like(*before,
                 {.workload = traits.id,
                  .clock = board_clock(spec.clock, traits.mode.threads),
                  .threads = traits.mode.threads,
                  .rounds = rounds.value_or(most_rounds),
                  .fixed_rounds = rounds.value_or(0)},
                 path);
  }
}

// All of it before any work, so that a class is not judged for nothing.
void require_gradable(const Reports& reports, const Arguments& arguments,
                      const std::optional<ContestFile>& contest) {
  for (const char* format : {"grades", "gradescope"}) {
    if (!reports.has(format)) continue;
    if (!contest || !contest->grading)
      throw UsageError(fmt::format("--report {} needs a --contest with a [grading] table", format));
    if (arguments.has("shard"))
      throw UsageError(
          fmt::format("give --report {} to `bench merge`, and not to a shard", format));
  }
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
          "a zip or tar archive, a folder of libraries, or a built-in's name.\n",
          {{"What to judge",
            {{"challenge", "NAME|DIR",
              "the challenge to run: a name from `bench list`, a challenge's folder, or `all` for "
              "every built-in challenge"},
             {"contest", "FILE.toml", "judge the contest in this file, and name its winner"},
             {"submissions", "DIR|ZIP",
              "judge the entries in this folder or zip: either a course system's download, or one "
              "entry in each file or subfolder (repeatable)",
              true},
             {"suite", "NAME",
              "the suite to run (default: the challenge's first); repeat the option to get a board "
              "for each suite",
              true},
             cases_option,
             seed_option,
             {"no-builtins", nullptr, "leave out the built-in entries"},
             {"reference", "ENTRY", "show each entry's speed-up over this entry"},
             {"against", "REVISION",
              "also time each entry's version at this git revision, and show the change"}}},
           {"How to judge",
            {{"check", nullptr, "only check the entries' answers, without timing them"},
             {"budget", "SECONDS",
              "the time limit for each board's rounds, which stop sooner once the places are known "
              "(default: 20, plus 0.05 for each entry)"},
             {"rounds", "N",
              "run exactly this many rounds, instead of stopping once the places are known"},
             {"resume", "RESULTS.json",
              "continue the run in this record, and time only what is unfinished, new or changed"},
             {"clock", clocks.c_str(),
              "the clock that ranks the entries (default: all-in). With all-in, the bench times "
              "all of an entry's work. Any other clock is a challenge's own, and is read inside "
              "the entry's process"},
             {"shard", "I/N",
              "split the rounds into N shards and run only shard I; `bench merge` combines them"},
             allow_failures_option}},
           setting_options(),
           compile_options(),
           limit_options(),
           report_options()},
          SIZE_MAX};
}

Exit run_command(const Invocation& invocation, const Arguments& typed) {
  Arguments arguments = typed;
  const std::optional<Record> earlier = apply_resume(arguments);
  const auto options = options_to_store(arguments);
  const Arguments before_contest = arguments;
  const std::optional<ContestFile> contest = apply_contest(arguments);
  require_something_to_gate(arguments);
  const std::uint64_t seed = chosen_seed(arguments);
  const bool was_timed = earlier && std::ranges::any_of(earlier->boards, &Board::rounds);
  const std::optional<std::uint32_t> all_rounds =
      chosen_rounds(before_contest, arguments, was_timed);
  const std::optional<double> budget = arguments.real("budget", 0.001, 1e7, "s");
  Record record = blank_record(arguments, contest, seed, all_rounds.value_or(0));
  const RoundSubset subset =
      record.shard ? RoundSubset{record.shard->index - 1, record.shard->count} : RoundSubset{};
  std::optional<std::uint32_t> rounds;
  if (all_rounds) rounds = subset.rounds_in(*all_rounds);
  if (arguments.has("check")) rounds = 0;
  Reports reports(arguments);
  require_gradable(reports, arguments, contest);
  if (record.shard && !reports.has("json"))
    throw UsageError("a shard must write a record for `bench merge`: add --report FILE.json");
  const RunPlan plan = plan_run(arguments, contest, earlier);
  if (reports.has("grades")) check_gradebook(plan, contest->title);
  note_identical_entries(plan);
  reports.provide_similarity([&] { return similarity_report(plan, title_of(record)); });
  if (contest) record.contest->course = plan.contestants.course;
  record.options = options;
  record.settings = plan.settings;
  if (record.shard) record.shard->settings = plan.settings;
  const std::optional<Warning> weak_sandbox = sandbox_warning(record.sandbox);
  if (earlier) {
    require_like_boards(plan, *earlier, rounds, *arguments.text("resume"));
    go_on_from(*earlier, *arguments.text("resume"), record);
    if (arguments.has("redact")) redact(record);
  }
  const std::vector<Board> earlier_boards = record.boards;
  const std::optional<int> core = pin_to_one_core();

  bool failed = false;
  bool has_new_board = false;
  catch_interrupts();
  try {
    for (const BoardSpec& spec : plan.boards) {
      Context context = make_context(invocation, arguments, *spec.package, *spec.workload,
                                     spec.suite, seed, spec.entrants, plan.hidden);
      context.rounds = rounds;
      if (budget) context.rounds_budget = Seconds(*budget);
      if (!arguments.has("baseline")) context.gate_percent = reports.gate_percent();
      context.earlier = spec.among(earlier_boards);
      context.subset = subset;
      context.core = core;
      context.annotate = [&](Board& board) { plan.contestants.annotate(board); };
      context.saves_often = reports.record_file().has_value();
      context.save = [&](Board board) {
        put(std::move(board), spec, record);
        if (arguments.has("redact")) redact(record);
        reports.save_so_far(record, true);
      };
      Board& board = put(judged(spec, context), spec, record);
      has_new_board = true;
      if (weak_sandbox) board.warnings.push_back(*weak_sandbox);
      failed |= has_failed_submission(board, spec.entrants);
      reports.prepare(record);
      if (&spec == &plan.boards.back()) break;
      reports.save_so_far(record, false);
      reports.show(record, board);
    }
  } catch (const Interrupted&) {
    reports.save_interrupted(record, has_new_board);
    throw;
  }

  record.complete = std::ranges::all_of(record.boards, &Board::is_finished);
  if (record.shard) record.shard->has_failed_entry = failed;
  // Through its stored form, so that `bench report` later renders exactly the same.
  record = from_json(to_json(record), "the new record");
  if (contest && !record.shard && record.complete) decide_winners(record, seed);
  reports.finish(record, {plan.boards.back().among(record.boards), 1});
  return (failed && !arguments.has("allow-failures")) || fails_gate(record) ? Exit::failed
                                                                            : Exit::fine;
}

}  // namespace pb
