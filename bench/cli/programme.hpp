#pragma once

// What a run is to judge: its boards and their entrants, from the options and any contest file.

#include "cli/options.hpp"
#include "contest/contest_file.hpp"
#include "contest/particulars.hpp"
#include "judge/context.hpp"
#include "support/hidden_files.hpp"

namespace pb {

// One board, ready to be judged.
struct Fixture {
  const Challenge* challenge;
  std::string suite;
  std::unique_ptr<Workload> workload;
  Clock clock;
  std::vector<Entrant> entrants;
  std::optional<std::string> reference;
};

struct Programme {
  std::vector<Fixture> fixtures;  // at least one
  Contestants contestants;        // none outside a contest
  HiddenFiles hidden;
};

// Reads any --contest, and lets its settings stand in for the options that were not given.
std::optional<ContestFile> apply_contest(Arguments& arguments);

// Guards the run's files first and compiles last, so that a slip in anything else shows at once.
// Throws UsageError.
Programme draw_up(const Arguments& arguments, const std::optional<ContestFile>& contest);

}  // namespace pb
