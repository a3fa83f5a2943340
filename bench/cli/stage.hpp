#pragma once

// What the commands that run entries have in common: their options, and the judge's context.

#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "judge/context.hpp"
#include "support/hidden_files.hpp"

namespace pb {

constexpr Option challenge_option{"challenge", "NAME", "which challenge; `bench list` shows them"};
constexpr Option suite_option{"suite", "NAME", "which of its suites (default: its first)"};
constexpr Option cases_option{"cases", "FILE", "your own puzzles, in place of a suite"};
constexpr Option seed_option{"seed", "N",
                             "fixes the cases (default: fresh, and printed afterwards)"};

constexpr Option limit_option{
    "limit", "N", "a search of your own puzzles stops at this many solutions; 0 counts all"};
constexpr Option keep_option{"keep", "N", "and gives this many of them (default: 1)"};

OptionGroup limit_options();

OptionGroup compile_options();

// The settings of every challenge.
OptionGroup setting_options();

// These read the options of the same names, and throw UsageError.
const Challenge& chosen_challenge(const Arguments& arguments);
std::uint64_t chosen_seed(const Arguments& arguments);
Sandbox chosen_sandbox(const Arguments& arguments);
std::optional<std::string> chosen_rules(const Arguments& arguments);
std::map<std::string, std::string> chosen_flags(const Arguments& arguments);
// `suite` is in place of the first --suite.
WorkloadOptions chosen_workload(const Arguments& arguments, const Challenge& challenge,
                                const std::string& suite = "");

// Passes on any remarks about the user's puzzles.
std::unique_ptr<Workload> make_workload(const Challenge& challenge, const WorkloadOptions& options,
                                        bool timed);

Admission admission_to(const Challenge& challenge);

// The bench's own files, the candidates', and the user's cases.
HiddenFiles hidden_files(const Arguments& arguments, std::span<const Candidate> candidates);

// Throws UsageError if a stranger's code would meet a sandbox with a guard missing.
void require_guards(const Arguments& arguments, std::span<const Candidate> candidates);

// Those that are source code, with a progress bar.
void compile(std::span<Candidate> candidates, const Arguments& arguments);

// `word` is an ENTRY that must name exactly one. It is `unconfined` if it will run in this process.
Entrant single_entrant(const std::string& word, const Challenge& challenge,
                       const Arguments& arguments, bool unconfined = false);

// The workload's traits, with room for any one of these puzzles too.
Workload::Traits traits_for(const Workload& workload, const Puzzles& puzzles);

// A context for confined runners, with no rounds yet.
Context make_context(const Invocation& invocation, const Arguments& arguments,
                     const Challenge& challenge, const Workload& workload, const std::string& suite,
                     std::uint64_t seed, const HiddenFiles& hidden, const Puzzles& puzzles = {});

}  // namespace pb
