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

// Those that are source code, with a progress bar. Throws PackageError if a built-in fails.
void compile(std::span<Candidate> candidates, const Arguments& arguments, const EntryForm& form,
             const std::function<bool(const Candidate&)>& is_known_to_fail = nullptr);

EntryForm chosen_form(const Arguments& arguments, const Package& package);

// `word` is an ENTRY that must name exactly one. It is `unconfined` if it will run in this process.
Entrant single_entrant(const std::string& word, const Package& package, const Arguments& arguments,
                       bool unconfined = false);

}  // namespace pb
