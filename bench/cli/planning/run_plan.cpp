#include "cli/planning/run_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/planning/entrants.hpp"
#include "cli/planning/file_guard.hpp"
#include "cli/planning/revision.hpp"
#include "cli/planning/workloads.hpp"
#include "cli/terminal/console.hpp"
#include "intake/entry_list.hpp"
#include "package/registry.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// A contest keeps its own suites for a challenge that is picked from it.
std::vector<Event> chosen_events(const Arguments& arguments,
                                 const std::optional<ContestFile>& contest) {
  std::vector<Event> events = contest ? contest->events : std::vector<Event>{};
  if (arguments.text("challenge") == "all") {
    events.clear();
    for (const Package* package : builtin_packages()) events.push_back({package});
  } else if (arguments.has("challenge") || !contest) {
    const auto named = std::ranges::find_if(events, [&](const Event& event) {
      return event.package->name() == arguments.text("challenge");
    });
    const Package* const chosen =
        named != events.end() ? named->package : &chosen_package(arguments);
    std::erase_if(events, [&](const Event& event) { return event.package != chosen; });
    if (events.empty()) events.push_back({chosen});
  } else if (events.empty()) {
    throw UsageError(fmt::format("{} names no challenge: add challenges = [\"{}\"]",
                                 *arguments.text("contest"), builtin_packages().front()->name()));
  }

  std::vector<const char*> for_one{"suite", "cases"};
  for (const Option& option : setting_options().options) {
    if (known_setting(option.name)->use == Setting::Use::suite) for_one.push_back(option.name);
  }
  const auto given =
      std::ranges::find_if(for_one, [&](const char* name) { return arguments.has(name); });
  if (given == for_one.end()) return events;
  const Package* const package = events.front().package;
  if (std::ranges::count(events, package, &Event::package) < std::ssize(events)) {
    throw UsageError(fmt::format("--{} is for one challenge: name it with --challenge", *given));
  }
  events.clear();
  for (const std::string& suite : arguments.texts("suite")) events.push_back({package, suite});
  if (events.empty()) events.push_back({package});
  return events;
}

// Each once.
Packages packages_of(const std::vector<Event>& events) {
  Packages packages;
  for (const Event& event : events) {
    const auto same = std::ranges::find(packages, event.package->name(), &Package::name);
    if (same == packages.end()) {
      packages.push_back(event.package);
    } else if (*same != event.package) {
      throw UsageError(fmt::format("{} and {} are both called {}: rename one", (*same)->word(),
                                   event.package->word(), event.package->name()));
    }
  }
  return packages;
}

std::string chosen_clock(const Arguments& arguments, const Package& package) {
  const std::string all_in(all_in_clock);
  const std::string name = arguments.text("clock").value_or(all_in);
  if (const std::vector<std::string> known = known_clocks(); std::ranges::count(known, name) == 0)
    throw UsageError(fmt::format("--clock takes {}, not '{}'", joined(known, " or "), name));
  return package.manifest().clock == name ? name : all_in;
}

EntryList chosen_entries(const Arguments& arguments, const std::optional<ContestFile>& contest,
                         const Packages& packages) {
  // Someone who checks an entry is waiting for that entry, and the built-ins tell them nothing.
  const bool checks_own =
      arguments.has("check") && (!arguments.operands().empty() || arguments.has("submissions"));
  std::vector<Candidate> yardsticks;
  std::vector<std::filesystem::path> left_out;
  if (contest) left_out = contest->own_files;
  if (contest && contest->grading) left_out.emplace_back(arguments.text("reference").value_or(""));
  for (const Package* package : packages) {
    left_out.push_back(package->folder());
    if (!arguments.has("no-builtins") && !checks_own)
      yardsticks.insert(yardsticks.end(), package->entries().begin(), package->entries().end());
  }
  EntryList entries = assemble(
      {arguments.operands(), arguments.text("reference"), yardsticks,
       arguments.texts("submissions"), all_functions(), left_out, contest && contest->grading},
      builtin_entries());
  if (arguments.has("fail-on-regression") && arguments.has("baseline") && !arguments.has("check") &&
      std::ranges::none_of(entries.candidates, &Candidate::builtin)) {
    throw UsageError(
        "--fail-on-regression uses the built-in entries to compare this run's times with the "
        "--baseline, so include at least one built-in");
  }
  for (Candidate& candidate : entries.candidates)
    candidate.must_enter |= contest && candidate.is_contestant();
  if (const std::optional<std::string> revision = arguments.text("against")) {
    if (contest) throw UsageError("--against cannot be used with --contest");
    add_predecessors(*revision, entries.candidates);
  }
  return entries;
}

// On every board that is to be judged again. Without the word "error", the fault may have been the
// machine's, such as a missing compiler.
bool failed_to_compile(const Candidate& candidate, std::span<const Board> earlier) {
  return !earlier.empty() && std::ranges::all_of(earlier, [&](const Board& board) {
    const EntryResult* before = board.entry_named(candidate.name);
    return before != nullptr && before->verdict == Verdict::compile_error &&
           before->source_sha256 == candidate.source_sha256 &&
           before->detail.find("error") != std::string::npos;
  });
}

// The candidates for each package. Those whose entries are built alike share one compilation.
std::map<const Package*, std::vector<Candidate>> compiled_for(
    const Packages& packages, const std::vector<Candidate>& candidates, const Arguments& arguments,
    std::span<const Board> earlier) {
  std::map<const Package*, CompileOptions> ways;
  for (const Package* package : packages) {
    CompileOptions& way = ways[package] = chosen_compiling(arguments, candidates, *package);
    way.form.is_timed = !arguments.has("check");
    way.is_known_to_fail = [&](const Candidate& each) { return failed_to_compile(each, earlier); };
  }
  std::map<const Package*, std::vector<Candidate>> compiled;
  for (const Package* package : packages) {
    if (compiled.contains(package)) continue;
    const CompileOptions& way = ways[package];
    Packages alike = packages;
    std::erase_if(alike, [&](const Package* other) {
      return ways[other].form != way.form || ways[other].sanitizes != way.sanitizes;
    });
    std::vector<Candidate> own = candidates;
    std::erase_if(own, [&](const Candidate& each) {
      return !each.challenge.empty() &&
             std::ranges::count(alike, each.challenge, &Package::name) == 0;
    });
    compile(own, way);
    for (const Package* each : alike) compiled[each] = own;
  }
  return compiled;
}

std::vector<Entrant> entrants_for(const Package& package, const std::vector<Candidate>& candidates,
                                  bool tell_of_others) {
  Admission admission = admission_to(package);
  admission.rivals = candidates;
  std::vector<Entrant> entrants;
  std::size_t other_builtins = 0;
  for (const Candidate& candidate : candidates) {
    if (!candidate.challenge.empty() && candidate.challenge != package.name()) continue;
    if (std::optional<Entrant> entrant = admit(candidate, admission)) {
      entrants.push_back(std::move(*entrant));
    } else if (candidate.submitted && tell_of_others && candidate.builtin) {
      ++other_builtins;
    } else if (candidate.submitted && tell_of_others) {
      tell("note", fmt::format("{} is skipped, because it is an entry for another challenge",
                               candidate.typed_path()));
    }
  }
  if (other_builtins > 0) {
    tell("note", fmt::format("{} skipped: not written for this challenge",
                             counted(other_builtins, "built-in is", "built-ins are")));
  }
  drop_unchanged_predecessors(entrants);
  return entrants;
}

void add_grading(const Grading& grading, std::uint64_t seed, BoardSpec& spec) {
  const BoardGrading& own = grading.of(spec.package->name(), spec.suite);
  std::vector<std::string> families = spec.workload->traits().families;
  if (families.empty() && spec.suite != own_suite_name) {
    const bool is_listed = spec.suite != custom_suite_name;
    families = {is_listed ? spec.package->suite(spec.suite).families.front().name : "random"};
  }
  spec.graded_cases.emplace(*spec.workload, std::move(families), seed, own.rubric.cases);
  spec.rubric = own.for_families(spec.graded_cases->families());
}

}  // namespace

const Board* BoardSpec::among(std::span<const Board> boards) const {
  const auto found = std::ranges::find_if(boards, [&](const Board& board) {
    return board.challenge == package->name() && board.suite == suite;
  });
  return found == boards.end() ? nullptr : &*found;
}

void learn_packages(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::size_t equals = std::min(words[i].find('='), words[i].size());
    const std::string option = words[i].substr(0, equals);
    const std::string value = equals < words[i].size() ? words[i].substr(equals + 1)
                              : i + 1 < words.size()   ? words[i + 1]
                                                       : "";
    try {
      if (option == "--challenge") package_named(value);
      // A pipe can be read only once.
      if (std::error_code error;
          option == "--contest" && std::filesystem::is_regular_file(value, error))
        ContestFile::read(value);
    } catch (const PackageError&) {
      throw;
    } catch (const UsageError&) {
      continue;
    }
  }
}

std::optional<ContestFile> apply_contest(Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("contest");
  for (const std::string& operand : arguments.operands()) {
    if (!path && !arguments.has("challenge") && operand.ends_with(".toml"))
      throw UsageError(fmt::format("to judge that contest, write --contest {}", operand));
  }
  if (!path) return std::nullopt;
  ContestFile contest = ContestFile::read(*path);
  for (const std::string& note : contest.notes) tell("note", note);
  for (const auto& [name, value] : contest.options) arguments.add_default(name, value);
  return contest;
}

RunPlan plan_run(const Arguments& arguments, const std::optional<ContestFile>& contest,
                 const std::optional<Record>& earlier) {
  RunPlan plan;
  std::vector<BoardSpec>& boards = plan.boards;
  const std::vector<Event> events = chosen_events(arguments, contest);
  const Packages packages = packages_of(events);
  note_idle_settings(arguments, packages);
  EntryList entries = chosen_entries(arguments, contest, packages);
  std::vector<std::string> contest_files;
  if (contest) contest_files.assign(contest->own_files.begin(), contest->own_files.end());
  guard_files(arguments, contest_files, entries.candidates);
  require_guards(arguments, entries.candidates);
  if (contest) plan.contestants = match_roster(*contest, entries.candidates);
  for (const std::string& note : plan.contestants.notes) tell("note", note);
  for (const Event& event : events) {
    const Package& package = *event.package;
    WorkloadOptions options = chosen_workload(arguments, package, event.suite);
    options.clock = chosen_clock(arguments, package);
    boards.push_back({&package, options.suite,
                      make_workload(package, options, arguments, !arguments.has("check")),
                      options.clock});
    boards.back().is_secret = package.has_secret_cases(options.suite);
    if (contest && contest->grading)
      add_grading(*contest->grading, chosen_seed(arguments), boards.back());
    for (const Setting& setting : package.manifest().settings) {
      const auto given = options.settings.find(setting.name);
      if (setting.use != Setting::Use::always) continue;
      plan.settings[setting.name] =
          given != options.settings.end() ? given->second : setting.default_value.value_or("");
    }
  }
  const bool has_every_board = earlier && std::ranges::all_of(boards, [&](const BoardSpec& spec) {
                                 return spec.among(earlier->boards) != nullptr;
                               });
  const auto compiled =
      compiled_for(packages, entries.candidates, arguments,
                   has_every_board ? std::span(earlier->boards) : std::span<const Board>{});
  std::vector<Candidate> all;
  for (const auto& [package, own] : compiled) all.insert(all.end(), own.begin(), own.end());
  plan.hidden = hidden_files(arguments, all);

  const bool is_one_challenge = packages.size() == 1;
  for (BoardSpec& spec : boards) {
    spec.entrants = entrants_for(*spec.package, compiled.at(spec.package),
                                 is_one_challenge && &spec == &boards.front());
    // Among several challenges, the reference belongs to those that it enters.
    if (is_one_challenge ||
        std::ranges::count(spec.entrants, entries.reference, &Entrant::name) > 0) {
      spec.reference = entries.reference;
    }
  }
  std::erase_if(boards, [](const BoardSpec& spec) { return spec.entrants.empty(); });
  if (boards.empty()) {
    throw UsageError(
        "there is nothing to judge: give an entry for this challenge, or leave the built-ins in");
  }
  return plan;
}

}  // namespace pb
