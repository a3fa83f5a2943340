#include "cli/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "cli/console.hpp"
#include "cli/installation.hpp"
#include "cli/progress_bar.hpp"
#include "compile/compile.hpp"
#include "judge/confined_runner.hpp"
#include "judge/machine.hpp"
#include "judge/sandbox.hpp"
#include "registry/registry.hpp"
#include "submission/roster.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr std::array shared_names{"time-limit", "setup-limit", "memory-limit",
                                  "move-limit", "sandbox",     "rules",
                                  "c-flags",    "cxx-flags",   "rust-flags"};
constexpr std::array run_names{"cases", "limit", "keep", "clock"};

std::string path_word(const Entrant& entrant) {
  return shell_quoted(entrant.path.starts_with('-') ? "./" + entrant.path : entrant.path);
}

Reproducer make_reproducer(const Invocation& invocation, const Arguments& arguments,
                           const Challenge::Facts& facts, const std::string& suite,
                           std::uint64_t seed) {
  const std::string& challenge = facts.name;
  const bool is_other_suite = suite != facts.suites.front().name &&
                              std::ranges::count(facts.suites, suite, &Challenge::Suite::name) > 0;
  const std::string program = shell_quoted(invocation.program);
  const std::string shared = arguments.repeat(shared_names);
  std::string own = arguments.repeat(run_names);
  for (const Option& option : setting_options().options) own += arguments.repeat({&option.name, 1});
  const std::string run = fmt::format(
      "{} --challenge {}{} --seed {}{}{}", program, challenge,
      arguments.has("suite") || is_other_suite ? " --suite " + suite : "", seed, own, shared);
  const std::string rounds = arguments.repeat(std::array{"rounds"});
  return {[=](const Entrant& entrant, const CaseText& text) {
            // A puzzle such as "-1" must not look like an option.
            const std::string& puzzle = text.compact();
            return fmt::format("{} solve --challenge {} --entry {}{}{} --puzzle{}{}", program,
                               challenge, path_word(entrant), shared, text.options,
                               puzzle.starts_with('-') ? "=" : " ", shell_quoted(puzzle));
          },
          [=](const Entrant& entrant, bool timed) {
            return fmt::format("{}{} {}", run, timed ? rounds + " --no-builtins" : " --check",
                               path_word(entrant));
          }};
}

}  // namespace

OptionGroup limit_options() {
  return {
      "Limits",
      {{"time-limit", "SECONDS", "for one case (default: 10)"},
       {"setup-limit", "SECONDS", "for compiling, and for loading and EntrySetup (default: 120)"},
       {"memory-limit", "MIB", "besides the 256 MiB stack (default: 2048)"},
       {"move-limit", "CALLS", "for one cube (default: 100000)"},
       {"sandbox", "auto|strict|off",
        "auto needs all the guards unless only built-ins run (the default), strict always needs "
        "them, off uses none"}}};
}

OptionGroup compile_options() {
  return {"Source code",
          {{"rules", "mactech", "take only ANSI C, with no assembly, in at most 60 columns"},
           {"c-flags", "FLAGS", "for C, after the published flags"},
           {"cxx-flags", "FLAGS", "for C++"},
           {"rust-flags", "FLAGS", "for Rust"}}};
}

OptionGroup setting_options() {
  OptionGroup group{"For one challenge"};
  for (const Challenge* challenge : all_challenges()) {
    for (const Challenge::Setting& setting : challenge->facts().settings) {
      group.options.push_back({setting.name, setting.value, setting.help});
    }
  }
  return group;
}

const Challenge& chosen_challenge(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("challenge");
  if (!name)
    throw UsageError("say which challenge, as in --challenge cube; `bench list` shows them");
  return challenge_named(*name);
}

std::uint64_t chosen_seed(const Arguments& arguments) {
  if (const auto seed = arguments.whole("seed", 0, UINT64_MAX)) return *seed;
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

Sandbox chosen_sandbox(const Arguments& arguments) {
  constexpr double a_week = 7 * 24 * 3600;
  Sandbox sandbox = choose_guards(arguments.text("sandbox").value_or("auto"), available_guards());
  sandbox.time_limit_s = arguments.real("time-limit", 0.001, a_week).value_or(10);
  sandbox.setup_limit_s = arguments.real("setup-limit", 0.001, a_week).value_or(120);
  sandbox.memory_limit_bytes = arguments.whole("memory-limit", 4, 1 << 24).value_or(2048) << 20;
  return sandbox;
}

std::optional<std::string> chosen_rules(const Arguments& arguments) {
  std::optional<std::string> rules = arguments.text("rules");
  if (rules && rules != "mactech") throw UsageError("--rules takes mactech, not " + cited(*rules));
  return rules;
}

std::map<std::string, std::string> chosen_flags(const Arguments& arguments) {
  std::map<std::string, std::string> flags;
  for (const std::string language : {"c", "cxx", "rust"}) {
    const std::string text = arguments.text(language + "-flags").value_or("");
    const std::vector<std::string_view> words = words_of(text, " \t\n");
    if (words.empty()) continue;
    if (!words.front().starts_with('-') || std::ranges::count(words, ";") > 0) {
      throw UsageError(
          fmt::format("the {} flags should be options for the compiler, such as -O3, not {}",
                      language, cited(text)));
    }
    flags[language] = joined(std::vector<std::string>(words.begin(), words.end()), " ");
  }
  return flags;
}

WorkloadOptions chosen_workload(const Arguments& arguments, const Challenge& challenge,
                                const std::string& suite) {
  WorkloadOptions options{
      .suite = suite_named(challenge, suite.empty() ? arguments.text("suite").value_or("") : suite),
      .move_limit = static_cast<std::uint32_t>(
          arguments.whole("move-limit", 1, largest_move_limit).value_or(default_move_limit))};
  options.limit = arguments.whole("limit", 0, INT64_MAX);
  options.keep = arguments.whole("keep", 0, INT64_MAX);
  if ((options.limit || options.keep) && !challenge.facts().is_search) {
    tell("note", challenge.facts().name + " is not a search, so --limit and --keep change nothing");
  }
  if (const auto path = arguments.text("cases")) {
    if (arguments.has("suite")) throw UsageError("give --suite or --cases, not both");
    options.suite = "cases";
    options.own = TextFile::read(*path);
  }
  for (const Option& option : setting_options().options) {
    if (!arguments.has(option.name)) continue;
    if (std::ranges::count(challenge.facts().settings, option.name, &Challenge::Setting::name) ==
        0) {
      throw UsageError(fmt::format("{} takes no --{}", challenge.facts().name, option.name));
    }
    if (arguments.has("suite"))
      throw UsageError(fmt::format("give --suite or --{}, not both", option.name));
    options.settings[option.name] = *arguments.text(option.name);
    if (!options.own && !arguments.has("puzzle")) options.suite = custom_suite_name;
  }
  return options;
}

std::unique_ptr<Workload> make_workload(const Challenge& challenge, const WorkloadOptions& options,
                                        bool timed) {
  std::unique_ptr<Workload> workload = challenge.workload(options);
  const Workload::Traits traits = workload->traits();
  for (const std::string& note : traits.notes) tell("note", note);
  if (timed && !traits.can_be_timed) {
    throw UsageError(
        fmt::format("{} has only illegal puzzles, so there is nothing to time: add --check",
                    options.own->name));
  }
  return workload;
}

HiddenFiles hidden_files(const Arguments& arguments, std::span<const Candidate> candidates) {
  HiddenFiles hidden;
  for (const std::filesystem::path& path : installed_parts()) hidden.add(path);
  for (const Candidate& candidate : candidates) {
    hidden.add(candidate.path);
    hidden.add(candidate.compiled);
  }
  for (const std::string& folder : arguments.texts("submissions")) hidden.add(folder);
  for (const char* option : {"cases", "contest"}) hidden.add(arguments.text(option).value_or(""));
  return hidden;
}

void require_guards(const Arguments& arguments, std::span<const Candidate> candidates) {
  if (!std::ranges::all_of(candidates, &Candidate::builtin))
    require_guards(chosen_sandbox(arguments));
}

void compile(std::span<Candidate> candidates, const Arguments& arguments) {
  const bool has_rules = chosen_rules(arguments).has_value();
  const OwnFlags flags = chosen_flags(arguments);
  if (!has_rules && std::ranges::none_of(candidates, &Candidate::is_source)) return;
  ProgressBar bar("compiling");
  compile_sources(
      candidates,
      {compile_program(), chosen_sandbox(arguments), hidden_files(arguments, candidates), flags,
       has_rules, [&](std::string_view task, double fraction) { bar.show(task, fraction); }});
}

Entrant single_entrant(const std::string& word, const Challenge& challenge,
                       const Arguments& arguments, bool unconfined) {
  std::vector<Candidate> found = resolve(word, builtin_entries());
  if (found.size() != 1)
    throw UsageError(fmt::format("{} holds {} entries: choose one", word, found.size()));
  if (!unconfined) require_guards(arguments, found);
  compile(found, arguments);
  Admission admission = admission_to(challenge);
  admission.allow_sanitizers = unconfined;
  std::optional<Entrant> entrant = admit(found.front(), admission);
  if (!entrant)
    throw UsageError(
        fmt::format("{} enters other challenges, but not {}", word, challenge.facts().name));
  return std::move(*entrant);
}

Admission admission_to(const Challenge& challenge) {
  return {challenge.facts().functions, all_functions()};
}

Workload::Traits traits_for(const Workload& workload, const Puzzles& puzzles) {
  Workload::Traits traits = workload.traits();
  wire::Extent& room = traits.capacity;
  for (std::size_t i = 0; i < puzzles.sources.size(); ++i) {
    if (!puzzles.sources[i].fits_abi) continue;
    const wire::Extent extent = puzzles.cases->extent({i, 1}, Scrutiny::watched);
    room = {std::max(room.case_bytes, extent.case_bytes),
            std::max(room.answer_bytes, extent.answer_bytes)};
  }
  return traits;
}

Context make_context(const Invocation& invocation, const Arguments& arguments,
                     const Challenge& challenge, const Workload& workload, const std::string& suite,
                     std::uint64_t seed, const HiddenFiles& hidden, const Puzzles& puzzles) {
  const std::string& name = challenge.facts().name;
  const Sandbox sandbox = chosen_sandbox(arguments);
  const Workload::Traits traits = traits_for(workload, puzzles);
  return {.workload = workload,
          .traits = traits,
          .launch = confined_launcher(runner_program(), name, traits, sandbox, hidden),
          .seed = seed,
          .rounds = 0,
          .time_limit = Seconds(sandbox.time_limit_s),
          .memory_budget = available_memory() * 3 / 4,
          .reproducer = make_reproducer(invocation, arguments, challenge.facts(), suite, seed)};
}

}  // namespace pb
