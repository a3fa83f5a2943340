#include "cli/planning/resume.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/planning/run_options.hpp"
#include "cli/planning/run_plan.hpp"
#include "record/json.hpp"
#include "report/formats.hpp"
#include "report/grades.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/location.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

// None of these writes a file or lifts a guard, so a record cannot do that either.
std::vector<std::string> stored_names() {
  std::vector<std::string> names{
      "challenge",     "contest",     "submissions",  "suite",   "cases",    "no-builtins",
      "reference",     "against",     "rounds",       "budget",  "clock",    "shard",
      "time-limit",    "setup-limit", "memory-limit", "threads", "baseline", "fail-on-regression",
      "allow-failures"};
  for (const OptionGroup& group : {compile_options(), setting_options()}) {
    for (const Option& option : group.options) names.emplace_back(option.name);
  }
  return names;
}

std::vector<std::string> stored(const Record& record, const std::string& name) {
  const auto found = record.options.find(name);
  return found == record.options.end() ? std::vector<std::string>{} : found->second;
}

bool is_of_a_class(const Record& record) {
  return course_of(record) != nullptr || std::ranges::any_of(record.boards, [](const Board& board) {
           return std::ranges::any_of(
               board.entries, [](const EntryResult& entry) { return entry.hand_in.has_value(); });
         });
}

// A word that is given again keeps only its later place.
std::vector<std::string> one_after_another(std::vector<std::string> words,
                                           const std::vector<std::string>& later) {
  std::erase_if(words,
                [&](const std::string& word) { return std::ranges::count(later, word) > 0; });
  words.insert(words.end(), later.begin(), later.end());
  return words;
}

// A regrade or a late hand-in names one student, and the rest of the class must stay.
void add_to_class(const Record& earlier, Arguments& arguments) {
  arguments.set_operands(one_after_another(stored(earlier, entries_key), arguments.operands()));
  std::vector<std::string> downloads = stored(earlier, "submissions");
  if (downloads.empty() && !stored(earlier, "contest").empty() && arguments.has("submissions")) {
    const ContestFile contest =
        ContestFile::read(arguments.text("contest").value_or(stored(earlier, "contest").front()));
    if (contest.options.contains("submissions")) downloads = {contest.options.at("submissions")};
  }
  downloads = one_after_another(downloads, arguments.texts("submissions"));
  arguments.remove("submissions");
  if (!downloads.empty()) arguments.add_defaults("submissions", downloads);
}

void take_options(const Record& earlier, const std::string& path, Arguments& arguments) {
  const bool names_entries =
      !arguments.operands().empty() || arguments.has("submissions") || arguments.has("contest");
  if (earlier.options.empty() && !names_entries) {
    throw UsageError(
        fmt::format("{} does not say how it was run, so give its challenge and entries too", path));
  }
  if (!names_entries) arguments.set_operands(stored(earlier, entries_key));
  if (names_entries && is_of_a_class(earlier)) add_to_class(earlier, arguments);
  for (const char* subject : {"challenge", "contest"}) {
    if (arguments.has(subject) && arguments.texts(subject) != stored(earlier, subject)) return;
  }
  for (const std::string subject : {"challenge", "contest"}) {
    for (const std::string& value : stored(earlier, subject))
      learn_packages({"--" + subject, value});
  }
  for (const std::string& name : stored_names()) {
    const std::vector<std::string> values = stored(earlier, name);
    const bool is_replaced =
        name == "submissions" ? names_entries : name == "budget" && arguments.has("rounds");
    if (!values.empty() && !is_replaced) arguments.add_defaults(name, values);
  }
}

[[noreturn]] void refuse(const std::string& path, const std::string& difference) {
  throw UsageError(
      fmt::format("cannot resume {}, since {}. Use the same options and files as in that run, or "
                  "leave out --resume to start afresh",
                  path, difference));
}

std::string rounds_text(const Board& board) {
  return board.rounds_fixed() > 0 ? counted(board.rounds, "fixed round") : "no --rounds";
}

}  // namespace

std::optional<Record> apply_resume(Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("resume");
  if (!path) return std::nullopt;
  if (*path == "-" || is_stream(*path))
    throw UsageError(
        "--resume updates the record, so it needs a file, not a pipe or standard input");
  Record earlier = read_record(*path);
  take_options(earlier, *path, arguments);
  if (earlier.seed && arguments.text("seed").value_or(*earlier.seed) != *earlier.seed)
    refuse(*path, "it has the seed " + *earlier.seed);
  if (earlier.seed) arguments.add_default("seed", *earlier.seed);
  if (earlier.redacted) arguments.add_default("redact", "");
  if (const auto fixed = std::ranges::find(earlier.boards, Stopping::fixed, &Board::stopping);
      fixed != earlier.boards.end() && !arguments.has("budget")) {
    arguments.add_default("rounds",
                          std::to_string(earlier.shard ? earlier.shard->rounds : fixed->rounds));
  }

  std::vector<std::string> reports = arguments.texts("report");
  const auto is_record = [&](const std::string& word) {
    const ReportTarget target = parse_report_target(word);
    if (target.format == "json") return !is_stream(target.path);
    if (Location(target.path) != Location(*path)) return false;
    throw UsageError(fmt::format(
        "--report {} would overwrite {}, which is an input: choose another name", word, *path));
  };
  if (std::ranges::count_if(reports, is_record) == 0) reports.push_back("json=" + *path);
  for (const std::string& word : reports) {
    if (arguments.has("redact") && !earlier.redacted &&
        Location(parse_report_target(word).path) == Location(*path)) {
      throw UsageError(fmt::format(
          "with --redact, {} would lose its seed and cases: give --report another JSON file",
          *path));
    }
  }
  arguments.remove("report");
  arguments.add_defaults("report", reports);
  return earlier;
}

std::map<std::string, std::vector<std::string>> options_to_store(const Arguments& arguments) {
  std::map<std::string, std::vector<std::string>> options{{entries_key, arguments.operands()}};
  for (const std::string& name : stored_names()) {
    if (arguments.has(name))
      options[name] =
          arguments.texts(name).empty() ? std::vector<std::string>{""} : arguments.texts(name);
  }
  return options;
}

void go_on_from(const Record& earlier, const std::string& path, Record& record) {
  const auto limits = [](const Sandbox& each) {
    return fmt::format("{:g} s, {:g} s and {}", each.time_limit_s, each.setup_limit_s,
                       format_bytes(each.memory_limit_bytes));
  };
  const auto share = [](const Record& each) {
    return each.shard ? fmt::format("shard {}/{}", each.shard->index, each.shard->count)
                      : "not a shard";
  };
  if (limits(earlier.sandbox) != limits(record.sandbox))
    refuse(path, "its time, set-up and memory limits were " + limits(earlier.sandbox));
  if (earlier.compile_flags != record.compile_flags) refuse(path, "it had other compiler flags");
  if (earlier.rules != record.rules) refuse(path, "it had other --rules");
  if (earlier.sanitized != record.sanitized)
    refuse(path, earlier.sanitized ? "it had --sanitize" : "it had no --sanitize");
  if (share(earlier) != share(record)) refuse(path, "it is " + share(earlier));
  for (const auto& [name, value] : earlier.settings) {
    if (record.settings.try_emplace(name, value).first->second != value)
      refuse(path, fmt::format("it had --{} {}", name, value));
  }
  record.started = earlier.started;
  record.machines = earlier.machines;
  record.sandbox.seccomp &= earlier.sandbox.seccomp;
  record.sandbox.landlock &= earlier.sandbox.landlock;
  record.boards = earlier.boards;
  if (earlier.machine.cpu == record.machine.cpu) return;
  for (Board& board : record.boards) {
    if (std::ranges::count(board.warnings, "mixed-machines", &Warning::code) > 0) continue;
    board.warnings.push_back(
        {"mixed-machines",
         "The run was resumed on another kind of processor. Places and speed-ups still compare "
         "entries within the same rounds, but the times mix both processors."});
  }
}

void require_like(const Board& earlier, const Board& wanted, const std::string& path) {
  const std::string title = earlier.challenge + " / " + earlier.suite;
  if (earlier.workload != wanted.workload)
    refuse(path, "the package or the cases of " + title + " have changed");
  if (earlier.threads != wanted.threads)
    refuse(path, fmt::format("{} had --threads {}", title, earlier.threads));
  if (earlier.rounds == 0) return;
  if (wanted.fixed_rounds == 0U && wanted.rounds == 0)
    refuse(path, title + " was timed, and --check would discard its times");
  if (earlier.clock != wanted.clock)
    refuse(path, fmt::format("{} was timed on the {} clock", title, earlier.clock));
  if (earlier.stopping() != wanted.stopping() ||
      (earlier.stopping() == Stopping::fixed && earlier.rounds != wanted.rounds))
    refuse(path, title + " had " + rounds_text(earlier));
}

}  // namespace pb
