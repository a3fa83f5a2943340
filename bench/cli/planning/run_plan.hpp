#pragma once

// What a run is to judge: its boards and their entrants, from the options and any contest file.

#include "cli/terminal/options.hpp"
#include "contest/contest_file.hpp"
#include "contest/contestants.hpp"
#include "judge/scheduling/graded_cases.hpp"
#include "support/hidden_files.hpp"

namespace pb {

// One board, ready to be judged.
struct BoardSpec {
  const Package* package;
  std::string suite;
  std::unique_ptr<Workload> workload;
  std::string clock;
  std::vector<Entrant> entrants;
  std::optional<std::string> reference;
  bool is_secret = false;
  std::optional<Rubric> rubric;
  std::optional<GradedCases> graded_cases;  // if it has that

  // The one of its challenge and suite, or null.
  [[nodiscard]] const Board* among(std::span<const Board> boards) const;
};

struct RunPlan {
  std::vector<BoardSpec> boards;  // at least one
  Contestants contestants;        // none outside a contest
  HiddenFiles hidden;
  std::map<std::string, std::string> settings;  // those that no workload's id shows
};

// A package's settings are options, so this must see a command line before it is parsed. It throws
// PackageError, and leaves whatever else is wrong for the command to find.
void learn_packages(const std::vector<std::string>& words);

// Reads any --contest, and lets its settings stand in for the options that were not given.
std::optional<ContestFile> apply_contest(Arguments& arguments);

// Guards the run's files first and compiles last, so that a slip in anything else shows at once.
// Throws UsageError.
RunPlan plan_run(const Arguments& arguments, const std::optional<ContestFile>& contest,
                 const std::optional<Record>& earlier);

}  // namespace pb
