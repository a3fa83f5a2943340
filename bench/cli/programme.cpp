#include "cli/programme.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/file_guard.hpp"
#include "cli/installation.hpp"
#include "cli/stage.hpp"
#include "registry/registry.hpp"
#include "submission/roster.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// A contest keeps its own suites for a challenge that is picked from it.
std::vector<Event> chosen_events(const Arguments& arguments,
                                 const std::optional<ContestFile>& contest) {
  if ((arguments.has("limit") || arguments.has("keep")) && !arguments.has("cases")) {
    throw UsageError("--limit and --keep go with --cases: a suite sets its own");
  }
  std::vector<Event> events = contest ? contest->events : std::vector<Event>{};
  if (arguments.text("challenge") == "all") {
    events.clear();
    for (const Challenge* challenge : all_challenges()) events.push_back({challenge->facts().name});
  } else if (arguments.has("challenge") || !contest) {
    const std::string& name = chosen_challenge(arguments).facts().name;
    std::erase_if(events, [&](const Event& event) { return event.challenge != name; });
    if (events.empty()) events.push_back({name});
  } else if (events.empty()) {
    throw UsageError(fmt::format("{} names no challenge: add challenges = [\"cube\"]",
                                 *arguments.text("contest")));
  }

  std::vector<const char*> for_one{"suite", "cases"};
  for (const Option& option : setting_options().options) for_one.push_back(option.name);
  const auto given =
      std::ranges::find_if(for_one, [&](const char* name) { return arguments.has(name); });
  if (given == for_one.end()) return events;
  const std::string name = events.front().challenge;
  if (std::ranges::count(events, name, &Event::challenge) < std::ssize(events)) {
    throw UsageError(fmt::format("--{} is for one challenge: name it with --challenge", *given));
  }
  events.clear();
  for (const std::string& suite : arguments.texts("suite")) events.push_back({name, suite});
  if (events.empty()) events.push_back({name});
  return events;
}

Clock chosen_clock(const Arguments& arguments, const Challenge& challenge) {
  const std::string name = arguments.text("clock").value_or("all-in");
  const std::optional<Clock> clock = clock_named(name);
  if (!clock) throw UsageError(fmt::format("--clock takes solve or all-in, not '{}'", name));
  return challenge.facts().has_solve_clock ? *clock : Clock::all_in;
}

Roster chosen_roster(const Arguments& arguments, const std::optional<ContestFile>& contest) {
  // Someone who checks an entry is waiting for that entry, and the built-ins tell them nothing.
  const bool checks_own =
      arguments.has("check") && (!arguments.operands().empty() || arguments.has("submissions"));
  Roster roster = assemble(
      {arguments.operands(), arguments.text("reference"),
       !arguments.has("no-builtins") && !checks_own, arguments.texts("submissions"),
       all_functions(), contest ? contest->own_files : std::vector<std::filesystem::path>{}},
      builtin_entries());
  if (arguments.has("fail-on-regression") && !arguments.has("check") &&
      std::ranges::none_of(roster.candidates, &Candidate::builtin)) {
    throw UsageError(
        "--fail-on-regression compares times through the built-in entries, so leave at least one "
        "in");
  }
  for (Candidate& candidate : roster.candidates)
    candidate.must_enter |= contest && candidate.is_contestant();
  return roster;
}

std::vector<Entrant> entrants_for(const Challenge& challenge, const Roster& roster,
                                  bool tell_of_others) {
  Admission admission = admission_to(challenge);
  admission.rivals = roster.candidates;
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

}  // namespace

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

Programme draw_up(const Arguments& arguments, const std::optional<ContestFile>& contest) {
  Programme programme;
  std::vector<Fixture>& fixtures = programme.fixtures;
  const std::vector<Event> events = chosen_events(arguments, contest);
  Roster roster = chosen_roster(arguments, contest);
  std::vector<std::string> contest_files;
  if (contest) contest_files.assign(contest->own_files.begin(), contest->own_files.end());
  guard_files(arguments, contest_files, roster.candidates);
  require_guards(arguments, roster.candidates);
  if (contest) programme.contestants = match_roster(*contest, roster.candidates);
  for (const Event& event : events) {
    const Challenge& challenge = challenge_named(event.challenge);
    WorkloadOptions options = chosen_workload(arguments, challenge, event.suite);
    options.clock = chosen_clock(arguments, challenge);
    fixtures.push_back({&challenge, options.suite,
                        make_workload(challenge, options, !arguments.has("check")), options.clock});
  }
  compile(roster.candidates, arguments);
  programme.hidden = hidden_files(arguments, roster.candidates);

  const Challenge* first = fixtures.front().challenge;
  const bool is_one_challenge =
      std::ranges::count(fixtures, first, &Fixture::challenge) == std::ssize(fixtures);
  for (Fixture& fixture : fixtures) {
    fixture.entrants =
        entrants_for(*fixture.challenge, roster, is_one_challenge && &fixture == &fixtures.front());
    // Among several challenges, the reference belongs to those that it enters.
    if (is_one_challenge ||
        std::ranges::count(fixture.entrants, roster.reference, &Entrant::name) > 0) {
      fixture.reference = roster.reference;
    }
  }
  std::erase_if(fixtures, [](const Fixture& fixture) { return fixture.entrants.empty(); });
  if (fixtures.empty()) {
    throw UsageError(
        "there is nothing to judge: give an entry for this challenge, or leave the built-ins in");
  }
  return programme;
}

}  // namespace pb
