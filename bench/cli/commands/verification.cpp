#include "cli/commands/verification.hpp"

#include <fmt/format.h>

#include "cli/planning/contexts.hpp"
#include "cli/planning/entrants.hpp"
#include "cli/planning/workloads.hpp"
#include "cli/terminal/console.hpp"
#include "intake/entry_list.hpp"
#include "judge/scheduling/judge.hpp"
#include "submission/sources.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "verify/verify.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// An entry that the package says what to expect of.
struct Example {
  Candidate candidate;
  std::optional<Verdict> wanted;  // a starter or a built-in may be unfinished, or unsupported
  EntryResult worst;              // over the suites
  std::string worst_suite;
};

std::vector<fs::path> sorted_children(const fs::path& folder) {
  std::vector<fs::path> children;
  std::error_code error;
  for (const fs::directory_entry& each : fs::directory_iterator(folder, error)) {
    if (!is_litter(each.path()) && !is_header(each.path())) children.push_back(each.path());
  }
  std::ranges::sort(children);
  return children;
}

Example example_at(const fs::path& path, std::optional<Verdict> wanted) {
  std::vector<Candidate> found = resolve(path, {});
  if (found.size() != 1) throw PackageError(path.string() + " holds several entries: keep one");
  found.front().name = path;
  found.front().must_enter = true;
  return {found.front(), wanted};
}

std::vector<Example> examples_of(const Package& package) {
  std::vector<Example> examples;
  for (const Candidate& builtin : package.entries()) {
    examples.push_back({builtin});
    if (&builtin == package.solver()) examples.back().wanted = Verdict::pass;
  }
  for (const fs::path& folder : sorted_children(package.folder() / "entries")) {
    const std::string name = folder.filename();
    const std::optional<Verdict> verdict = verdict_named(name);
    if (!verdict && (fs::is_directory(folder) || has_sources(folder))) {
      const std::vector<std::string> known(verdict_names.begin(), verdict_names.end());
      throw PackageError(fmt::format("{} is not named after a verdict.{} The verdicts are: {}",
                                     folder.string(), suggestion(name, known),
                                     joined(known, ", ")));
    }
    for (const fs::path& path : sorted_children(folder))
      examples.push_back(example_at(path, verdict));
  }
  // Starters in several languages are an entry each.
  for (const fs::path& path : sorted_children(package.folder() / "starter")) {
    if (path.stem() != "entry" || !language_of(path)) continue;
    const auto is_part = [&](const fs::path& other) {
      return other != path && language_of(other) == language_of(path);
    };
    const bool has_parts = std::ranges::any_of(sorted_children(path.parent_path()), is_part);
    examples.push_back(example_at(has_parts ? path.parent_path() : path, std::nullopt));
  }
  return examples;
}

bool is_as_wanted(const Example& example) {
  const Verdict verdict = example.worst.verdict;
  if (example.wanted) return verdict == *example.wanted;
  if (example.candidate.builtin) return !is_failure(verdict);
  return verdict != Verdict::compile_error && verdict != Verdict::load_error;
}

class Verification {
 public:
  Verification(const Invocation& invocation, const Arguments& arguments, const Package& package)
      : invocation_(invocation),
        arguments_(arguments),
        package_(package),
        seed_(arguments.whole("seed", 0, UINT64_MAX).value_or(1)),
        examples_(examples_of(package)) {}

  bool run() {
    for (const SuiteSpec& suite : package_.manifest().suites) verify(suite.name);
    for (const Example& example : examples_) report_on(example);
    print(problems_ == 0
              ? fmt::format("{} is sound.\n", package_.name())
              : fmt::format("{} has {}.\n", package_.name(), counted(problems_, "problem")));
    return problems_ == 0;
  }

 private:
  void admit_examples() {
    std::vector<Candidate> candidates;
    for (const Example& example : examples_) candidates.push_back(example.candidate);
    require_guards(arguments_, candidates);
    compile(candidates, chosen_compiling(arguments_, candidates, package_));
    hidden_ = hidden_files(arguments_, candidates);
    for (Candidate& candidate : candidates) {
      candidate.must_enter = true;
      entrants_.push_back(*admit(candidate, admission_to(package_)));
    }
  }

  void verify(const std::string& suite) {
    const auto open = [&] { return make_workload(package_, {.suite = suite}, arguments_, false); };
    const std::unique_ptr<Workload> workload = open();
    if (entrants_.empty()) admit_examples();
    const std::string subject = "suite " + suite;
    report(subject, "the same seed gives the same cases, and another seed gives different ones",
           seed_problems(*workload, *open(), seed_));
    // A program has no memory of its last case.
    if (!package_.suite(suite).has_few_cases && !package_.manifest().program)
      report(subject, "cases seldom repeat, so remembering answers gains little",
             repeat_problems(*workload, seed_));

    Context context = make_context(invocation_, arguments_, package_, *workload, suite, seed_,
                                   entrants_, hidden_);
    context.rounds = 1;
    const Board board = judge(context, entrants_);
    const Entrant* solver = nullptr;
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      Example& example = examples_[i];
      const EntryResult& result = *board.entry_named(example.candidate.name);
      if (result.verdict != Verdict::pass && !is_failure(example.worst.verdict)) {
        example.worst = result;
        example.worst_suite = suite;
      }
      if (solver == nullptr && example.wanted == Verdict::pass && result.verdict == Verdict::pass)
        solver = &entrants_[i];
    }
    if (board.score && solver != nullptr) {
      report(
          subject, "the score never rewards a worse figure or a longer time",
          score_problems(context, package_.manifest().figures, *board.entry_named(solver->name)));
    }
    report(subject, "the referee refuses empty, junk, reused, altered and constant answers",
           forgeries(context, solver));
  }

  Problems forgeries(const Context& context, const Entrant* solver) const {
    if (solver == nullptr)
      return {
          "the referee cannot be tested, because no entry gives right answers: add a reference "
          "that passes"};
    try {
      return forgery_problems(context, *solver, package_.manifest().has_several_answers);
    } catch (const EntryFailed& failed) {
      return {fmt::format("{} failed a case: {}", solver->name, failed.fault.detail)};
    }
  }

  void report_on(const Example& example) {
    const EntryResult& worst = example.worst;
    const std::string verdict(to_string(worst.verdict));
    std::string problem = "it gets " + verdict;
    if (example.wanted) problem += fmt::format(", and not {}", to_string(*example.wanted));
    if (worst.verdict != Verdict::pass)
      problem += fmt::format(", in the suite {}: {}", example.worst_suite, worst.detail);
    report(example.candidate.name, verdict, is_as_wanted(example) ? Problems{} : Problems{problem});
  }

  void report(const std::string& subject, const std::string& success, const Problems& problems) {
    if (problems.empty()) print(loggable(fmt::format("ok      {}: {}", subject, success)) + "\n");
    for (const std::string& problem : problems)
      print(loggable(fmt::format("FAILED  {}: {}", subject, problem)) + "\n");
    problems_ += problems.size();
  }

  const Invocation& invocation_;
  const Arguments& arguments_;
  const Package& package_;
  std::uint64_t seed_;
  std::vector<Example> examples_;
  std::vector<Entrant> entrants_;  // one for each
  HiddenFiles hidden_;
  std::size_t problems_ = 0;
};

}  // namespace

bool verify_package(const Invocation& invocation, const Arguments& arguments,
                    const Package& package) {
  return Verification(invocation, arguments, package).run();
}

}  // namespace pb
