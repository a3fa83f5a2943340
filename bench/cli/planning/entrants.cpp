#include "cli/planning/entrants.hpp"

#include <fmt/format.h>

#include "cli/planning/builtin_tables.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "installation/installation.hpp"
#include "intake/entry_list.hpp"
#include "judge/launching/sandbox.hpp"
#include "package/build.hpp"
#include "support/cache.hpp"
#include "support/location.hpp"

namespace pb {
namespace {

// A package may lie beside an entry, or inside its folder, and is no part of it. An entry that lies
// inside a package may have all but its secret members.
bool is_withheld(const Candidate& entry, const std::filesystem::path& file) {
  if (entry.builtin) return false;
  return std::ranges::any_of(known_packages(), [&](const Package* package) {
    const Location folder(package->folder());
    if (package->is_builtin() || !Location(file).is_within(folder)) return false;
    const std::string name = std::filesystem::relative(file, package->folder());
    return !Location(entry.path).is_within(folder) ||
           (std::ranges::binary_search(package->members(), name) && package->is_secret(name) &&
            !Location(file).is_within(Location(entry.path)));
  });
}

}  // namespace

Admission admission_to(const Package& package) {
  return {package.manifest().functions, all_functions()};
}

HiddenFiles hidden_files(const Arguments& arguments, std::span<const Candidate> candidates) {
  HiddenFiles hidden;
  for (const std::filesystem::path& path : installed_parts()) hidden.add(path);
  for (const Package* package : known_packages()) hidden.add(package->folder());
  for (const Candidate& candidate : candidates) {
    hidden.add(candidate.path);
    hidden.add(candidate.typed_path());
    hidden.add(candidate.compiled);
  }
  for (const std::string& folder : arguments.texts("submissions")) hidden.add(folder);
  for (const char* option : {"cases", "contest", "resume"})
    hidden.add(arguments.text(option).value_or(""));
  return hidden;
}

CompileOptions chosen_compiling(const Arguments& arguments, std::span<const Candidate> candidates) {
  return {.sandbox = chosen_sandbox(arguments),
          .hidden = hidden_files(arguments, candidates),
          .flags = chosen_flags(arguments),
          .mactech = chosen_rules(arguments).has_value()};
}

void require_guards(const Arguments& arguments, std::span<const Candidate> candidates) {
  if (!std::ranges::all_of(candidates, &Candidate::builtin))
    require_guards(chosen_sandbox(arguments));
}

CompileOptions chosen_compiling(const Arguments& arguments, std::span<const Candidate> candidates,
                                const Package& package) {
  CompileOptions options = chosen_compiling(arguments, candidates);
  options.form = form_of(package, chosen_threads(arguments, package));
  options.sanitizes = arguments.has("sanitize") || package.manifest().is_sanitized;
  options.withholds = is_withheld;
  if (std::ranges::none_of(candidates, &Candidate::is_source)) return options;
  // One entry may enter several challenges, so it gets the headers of them all.
  for (const Package* known : known_packages()) {
    for (auto& [name, text] : known->headers()) {
      if (options.headers.try_emplace(name, text).first->second == text) continue;
      throw PackageError(
          fmt::format("{}: another challenge of this run has a header called {}: rename one",
                      known->word(), name));
    }
  }
  return options;
}

void compile(std::span<Candidate> candidates, CompileOptions options) {
  std::optional<ProgressBar> bar;
  options.progress = [&](std::string_view task, double fraction) {
    (bar ? *bar : bar.emplace("compiling")).show(task, fraction);
  };
  compile_sources(candidates, options);
  if (bar) prune_cache();
  bar.reset();
  for (Candidate& candidate : candidates) {
    if (candidate.builtin && candidate.problem)
      throw compile_error(candidate.path, *candidate.problem);
    provide_tables(candidate);
  }
}

Entrant single_entrant(const std::string& word, const Package& package, const Arguments& arguments,
                       bool is_profiled) {
  std::vector<Candidate> found = resolve(word, builtin_entries());
  if (found.size() != 1)
    throw UsageError(fmt::format("{} holds {} entries: choose one", word, found.size()));
  if (!is_profiled) require_guards(arguments, found);
  CompileOptions options = chosen_compiling(arguments, found, package);
  if (is_profiled) {
    options.sanitizes = arguments.has("sanitize");
    options.form.has_symbols = true;
    options.form.is_for_valgrind = is_under_valgrind();
  }
  compile(found, options);
  Admission admission = admission_to(package);
  admission.allow_sanitizers = is_profiled;
  const std::optional<Entrant> entrant = admit(found.front(), admission);
  if (!entrant)
    throw UsageError(
        fmt::format("{} is an entry for another challenge, not for {}", word, package.name()));
  return entrant->under_sanitizers().value_or(*entrant);
}

}  // namespace pb
