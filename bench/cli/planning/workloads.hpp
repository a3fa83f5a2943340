#pragma once

// Which cases a command is about, as the options have it. All of these throw UsageError.

#include "cli/planning/run_options.hpp"
#include "package/open_workload.hpp"

namespace pb {

// "-" is standard input.
NamedText file_text(const std::string& path);

// That of --puzzle.
NamedText typed_text(const std::string& puzzle);

// `suite` is in place of the first --suite. If the command `reads_puzzles` itself, the settings are
// for those.
WorkloadOptions chosen_workload(const Arguments& arguments, const Package& package,
                                const std::string& suite = "", bool reads_puzzles = false);

// Tells of any setting that was given, and that none of these packages has.
void note_idle_settings(const Arguments& arguments, const Packages& packages);

// Passes on any remarks about the user's puzzles.
std::unique_ptr<Workload> make_workload(const Package& package, WorkloadOptions options,
                                        const Arguments& arguments, bool timed);

}  // namespace pb
