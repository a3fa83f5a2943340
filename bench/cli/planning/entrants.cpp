#include "cli/planning/entrants.hpp"

#include <fmt/format.h>

#include "cli/terminal/progress_bar.hpp"
#include "installation/installation.hpp"
#include "judge/launching/sandbox.hpp"
#include "package/build.hpp"
#include "submission/entry_list.hpp"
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

EntryForm chosen_form(const Arguments& arguments, const Package& package) {
  return form_of(package, chosen_threads(arguments, package));
}

void compile(std::span<Candidate> candidates, const Arguments& arguments, const EntryForm& form,
             const std::function<bool(const Candidate&)>& is_known_to_fail) {
  CompileOptions options = chosen_compiling(arguments, candidates);
  options.form = form;
  if (is_known_to_fail) options.is_known_to_fail = is_known_to_fail;
  if (!options.mactech && std::ranges::none_of(candidates, &Candidate::is_source)) return;
  // One entry may enter several challenges, so it gets the headers of them all.
  for (const Package* package : known_packages()) {
    for (auto& [name, text] : package->headers()) {
      if (options.headers.try_emplace(name, text).first->second == text) continue;
      throw PackageError(
          fmt::format("{}: another challenge of this run has a header called {}: "
                      "rename one",
                      package->word(), name));
    }
  }
  options.withholds = is_withheld;
  ProgressBar bar("compiling");
  options.progress = [&](std::string_view task, double fraction) { bar.show(task, fraction); };
  compile_sources(candidates, options);
  for (const Candidate& candidate : candidates) {
    if (candidate.builtin && candidate.problem)
      throw compile_error(candidate.path, *candidate.problem);
  }
}

Entrant single_entrant(const std::string& word, const Package& package, const Arguments& arguments,
                       bool unconfined) {
  std::vector<Candidate> found = resolve(word, builtin_entries());
  if (found.size() != 1)
    throw UsageError(fmt::format("{} holds {} entries: choose one", word, found.size()));
  if (!unconfined) require_guards(arguments, found);
  compile(found, arguments, chosen_form(arguments, package));
  Admission admission = admission_to(package);
  admission.allow_sanitizers = unconfined;
  std::optional<Entrant> entrant = admit(found.front(), admission);
  if (!entrant)
    throw UsageError(fmt::format("{} enters other challenges, but not {}", word, package.name()));
  return std::move(*entrant);
}

}  // namespace pb
