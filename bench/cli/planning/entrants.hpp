#pragma once

// From candidates to entrants, as the options have it.

#include "cli/planning/run_options.hpp"
#include "compile/compile.hpp"

namespace pb {

Admission admission_to(const Package& package);

// The bench's own files, the packages', the candidates', and the user's cases.
HiddenFiles hidden_files(const Arguments& arguments, std::span<const Candidate> candidates);

CompileOptions chosen_compiling(const Arguments& arguments, std::span<const Candidate> candidates);

// Throws UsageError if a stranger's code would meet a sandbox with a guard missing.
void require_guards(const Arguments& arguments, std::span<const Candidate> candidates);

// For these candidates as entries to this package.
CompileOptions chosen_compiling(const Arguments& arguments, std::span<const Candidate> candidates,
                                const Package& package);

// Those that are source code, with a progress bar. Throws PackageError if a built-in fails.
void compile(std::span<Candidate> candidates, CompileOptions options);

// `word` is an ENTRY that must name exactly one. If it `is_profiled`, it gets symbols, and will run
// in this process. Under the sanitizers, the result is its sanitized build.
Entrant single_entrant(const std::string& word, const Package& package, const Arguments& arguments,
                       bool is_profiled = false);

}  // namespace pb
