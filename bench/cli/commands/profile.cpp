#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "cli/commands/commands.hpp"
#include "cli/planning/contexts.hpp"
#include "cli/planning/entrants.hpp"
#include "cli/planning/workloads.hpp"
#include "cli/terminal/console.hpp"
#include "judge/launching/machine.hpp"
#include "judge/scheduling/diagnose.hpp"
#include "package/build.hpp"
#include "profile/suite_benchmark.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// AddressSanitizer ends the process if it is loaded after anything else.
void require_sanitizer_runtime(const Entrant& entrant) {
  if (!entrant.needs_asan || dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) return;
  throw UsageError(
      fmt::format("{} was built with AddressSanitizer, which must be loaded first: put "
                  "LD_PRELOAD=$(gcc -print-file-name=libasan.so) before this command",
                  entrant.path));
}

// The entry is the user's own, but the driver beside it is a stranger's.
void confine_driver(const Arguments& arguments, const Driver& driver, const Entrant& entrant) {
  if (chosen_sandbox(arguments).mode == "off") return;
  std::vector<std::string> readable = hidden_files(arguments, {}).system_libraries();
  readable.insert(readable.end(), {driver.library, entrant.file});
  for (const PrivateLibrary& library : entrant.private_libraries) readable.push_back(library.path);
  confine_this_process(std::move(readable));
}

// A program is the user's own, and runs beside no stranger's code.
Sandbox no_sandbox() {
  return {.mode = "off", .time_limit_s = 1e6, .memory_limit_bytes = available_memory()};
}

std::string run_each(Session& session, const std::shared_ptr<const Cases>& cases,
                     const std::function<std::optional<CheckMode>(std::size_t)>& mode_of) {
  std::size_t done = 0;
  for (std::size_t i = 0; i < cases->size(); ++i) {
    if (const std::optional<CheckMode> mode = mode_of(i)) {
      session.run({cases}, {i, 1}, *mode);
      ++done;
    }
  }
  return counted(done, "case") + " passed";
}

}  // namespace

Syntax profile_syntax() {
  return {
      "profile",
      "Usage: bench profile --challenge NAME [OPTION...] ENTRY\n\n"
      "Runs one entry inside this process, so that perf, gdb, valgrind and the sanitizers can see\n"
      "it. The entry has no sandbox of its own and no limits, so profile only your own code.\n",
      {{"Options",
        {challenge_option,
         suite_option,
         cases_option,
         seed_option,
         {"seconds", "N", "run the suite for about this many seconds (default: 2)"},
         {"count", "N", "time this many cases, instead of running for --seconds"},
         {"json", nullptr,
          "print the times, their spread and the challenge's figures as Google Benchmark JSON"},
         {"check", nullptr,
          "run the gate instead of a suite, including its edge cases and illegal inputs"},
         {"puzzle", "TEXT", "run only this puzzle, such as a case that the entry failed"},
         threads_option,
         sandbox_option}},
       setting_options(),
       compile_options()},
      1};
}

Exit profile_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  const Package& package = chosen_package(arguments);
  if (arguments.operands().empty()) throw UsageError("say which entry to profile");
  const std::optional<std::string> text = arguments.text("puzzle");
  if (arguments.has("json") && (text || arguments.has("check")))
    throw UsageError("--json reports a timed suite, so it cannot be used with --check or --puzzle");
  note_idle_settings(arguments, {&package});
  const WorkloadOptions options = chosen_workload(arguments, package, "", text.has_value());
  const auto workload = make_workload(package, options, arguments, !arguments.has("check"));
  const Entrant entrant = single_entrant(arguments.operands().front(), package, arguments, true);
  if (entrant.for_windows && !entrant.problem)
    throw UsageError("a DLL cannot run in this process: profile its source or a .so");
  if (!package.manifest().program) require_sanitizer_runtime(entrant);
  const Puzzles puzzles = text ? workload->read(typed_text(*text)) : Puzzles{};
  std::ostringstream json;
  const BenchmarkRequest request{
      fmt::format("{}/{}/{}", package.name(), options.suite, printable(entrant.name)),
      arguments.whole("count", 1, UINT64_MAX),
      Seconds(arguments.real("seconds", 0, 1e9).value_or(2)), &json};

  const std::optional<ProgramSpec>& program = package.manifest().program;
  const Driver driver = driver_of(package, false, chosen_compiling(arguments, {}));
  CallWatcher watcher = [](bool /*starts*/) {};
  const Workload::Traits traits = traits_for(*workload, puzzles);
  const Context context{
      .workload = *workload,
      .traits = traits,
      .launch = program
                    ? watched_launcher(program_launcher(*program, traits.mode.threads, no_sandbox(),
                                                        hidden_files(arguments, {})),
                                       watcher)
                    : in_process_launcher(driver, traits, watcher),
      .seed = chosen_seed(arguments)};
  if (traits.mode.threads == 1) pin_to_one_core();
  // Said first, since a crash takes this process with it.
  if (!text && !arguments.has("seed")) tell("", fmt::format("seed {}", context.seed));
  if (!package.is_builtin() && !program) confine_driver(arguments, driver, entrant);
  try {
    Session session(context, entrant);
    std::string summary;
    if (text) {
      summary = run_each(session, puzzles.cases, [&](std::size_t i) {
        return puzzles.sources[i].fits_abi ? std::optional(CheckMode::watched) : std::nullopt;
      });
    } else if (arguments.has("check")) {
      const Gate gate = workload->gate(context.seed);
      summary = run_each(session, gate.cases, [&](std::size_t i) { return gate.steps[i].mode; });
    } else {
      const BenchmarkTotal total = benchmark_suite(context, session, watcher, request);
      summary = fmt::format("{} passed, at {} each on the all-in clock",
                            counted(total.cases, "case"), format_time(total.each));
    }
    print(arguments.has("json") ? json.str()
                                : fmt::format("{}: {}\n", loggable(entrant.name), summary));
    return Exit::fine;
  } catch (const EntryFailed& failed) {
    EntryResult result{.name = entrant.name};
    record_as_found(stage::gate, failed, result);
    print(terminal_failure(result, wants_colour(STDOUT_FILENO)));
    return Exit::failed;
  }
}

}  // namespace pb
