#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/entrants.hpp"
#include "cli/planning/run_options.hpp"
#include "cli/terminal/console.hpp"
#include "installation/kit.hpp"
#include "package/build.hpp"
#include "package/pack.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

struct StarterLanguage {
  std::string name;
  std::string extension;
  std::string windows_command;
};

// The first that the package has a starter in, unless the user chose.
const StarterLanguage& starter_language(const Arguments& arguments, const Package& package) {
  static const std::array<StarterLanguage, 3> languages{
      {{"c", ".c", "cl /O2 /LD /Iinclude entry.c"},
       {"c++", ".cpp", "cl /O2 /LD /EHsc /std:c++20 /Iinclude entry.cpp"},
       {"rust", ".rs", "rustc --edition 2021 -O --crate-type cdylib entry.rs"}}};
  std::optional<std::string> wanted = chosen_language(arguments, {"c", "c++", "rust"});
  if (chosen_rules(arguments)) {
    if (wanted.value_or("c") != "c")
      throw UsageError("--rules mactech takes only C: leave out --lang");
    wanted = "c";
  }
  std::vector<std::string> offered;
  for (const StarterLanguage& language : languages) {
    if (starter_sources(package, language.extension).empty()) continue;
    if (wanted.value_or(language.name) == language.name) return language;
    offered.push_back(language.name);
  }
  if (offered.empty()) {
    throw UsageError(fmt::format("{} has no starter: its author can put one in starter/entry.c",
                                 package.word()));
  }
  if (arguments.has("rules"))
    throw UsageError(
        fmt::format("--rules mactech takes only C, and {} has no starter in C", package.word()));
  throw UsageError(fmt::format(
      "{} has a starter in {} only. You may still write an entry in {} without a starter",
      package.word(), joined(offered, " and "), *wanted));
}

std::string limits_of(const Manifest& manifest) {
  return fmt::format(
      "An entry has {}, and no {} or sockets. By default it gets {} of memory and {:g} s for each "
      "case.{}",
      manifest.threads == 1 ? "one thread" : counted(manifest.threads, "core") + " for its threads",
      manifest.program ? "other files, processes" : "files",
      format_bytes(static_cast<std::uint64_t>(manifest.memory_limit_mib.value_or(2048)) << 20),
      manifest.suites.front().budget_s.value_or(manifest.time_limit_s.value_or(10)),
      manifest.program ? " It is started afresh for each case, and its start-up time counts."
                       : "\nIt also gets 120 s in an optional `EntrySetup`, which is not timed.");
}

std::string makefile_for(const Package& package, const StarterLanguage& language, bool is_ansi) {
  const Manifest& manifest = package.manifest();
  std::string flags = manifest.threads > 1 ? " -pthread -fopenmp" : "";
  if (package.shim())
    flags += " -iquote . $(shell find .shim -name '*.c' -o -name '*.cc' -o -name '*.cpp') -lstdc++";
  if (is_ansi && !package.shim()) flags += " -std=c89 -pedantic";
  if (language.name == "rust") flags.clear();
  if (const auto own = manifest.flags.find(replaced(language.name, "+", "x"));
      own != manifest.flags.end())
    flags += " " + own->second;
  return replaced(
      kit_files("templates/entry").at((manifest.program ? "program-" : "") + language.name + ".mk"),
      "{more}", flags);
}

FileTexts starter_for(const Package& package, const StarterLanguage& language,
                      const fs::path& folder, const std::string& rules) {
  const FileTexts& templates = kit_files("templates/entry");
  const bool is_program = package.manifest().program.has_value();
  const std::string challenge =
      package.is_builtin()
          ? package.name()
          : shell_quoted(fs::proximate(package.folder(), fs::absolute(folder)).string());
  std::string guide =
      templates.at("README.md") + templates.at(is_program ? "program.md" : "library.md");
  for (const auto& [blank, text] : FileTexts{{"{challenge}", challenge + rules},
                                             {"{limits}", limits_of(package.manifest())},
                                             {"{name}", package.name()},
                                             {"{source}", "entry" + language.extension},
                                             {"{task}", statement_of(package)},
                                             {"{windows_command}", language.windows_command}}) {
    guide = replaced(guide, blank, text);
  }
  FileTexts files = starter_sources(package, language.extension);
  files.merge(FileTexts{{"Makefile", makefile_for(package, language, !rules.empty())},
                        {"README.md", guide}});
  if (!is_program)
    files["include/puzzlebench/entry.h"] = kit_files("include").at("puzzlebench/entry.h");
  for (auto& [name, content] : package.headers()) files.try_emplace("include/" + name, content);
  // The bench passes over this folder, and compiles the package's own shim.
  for (auto& [name, content] : form_of(package, 1).shim) files[".shim/" + name] = content;
  return files;
}

// A package's author may have had no thought of them.
void require_rules_kept(const FileTexts& starter, const Package& package,
                        const Arguments& arguments) {
  const TemporaryFolder trial;
  write_new_files(trial.path(), starter);
  const Entrant entrant = single_entrant(trial.path(), package, arguments);
  if (entrant.problem) {
    throw UsageError(fmt::format("the starter of {} breaks the rules given by --rules: {}",
                                 package.word(), entrant.problem->cause));
  }
}

}  // namespace

Syntax new_syntax() {
  return {"new",
          "Usage: bench new --challenge NAME [--lang c|c++|rust] [--rules mactech] DIR\n\n"
          "Writes a starter into DIR: a small working entry, its headers, a Makefile and a guide.\n"
          "It overwrites nothing.\n",
          {{"Options",
            {challenge_option,
             {"lang", "c|c++|rust",
              "the starter's language (default: the first of these that the challenge has a "
              "starter in)"},
             rules_option}}},
          1};
}

Exit new_command(const Invocation& invocation, const Arguments& arguments) {
  const Package& package = chosen_package(arguments);
  const StarterLanguage& language = starter_language(arguments, package);
  if (arguments.operands().empty() || arguments.operands().front().empty()) {
    throw UsageError("say which folder to write the starter into");
  }
  const fs::path folder = arguments.operands().front();
  const std::string rules = arguments.has("rules") ? " --rules " + *chosen_rules(arguments) : "";
  const FileTexts starter = starter_for(package, language, folder, rules);
  if (!rules.empty() && !package.is_builtin()) require_rules_kept(starter, package, arguments);
  write_new_files(folder, starter);

  const std::string run = fmt::format("{} --challenge {}{}", shell_quoted(invocation.program),
                                      shell_quoted(package.word()), rules);
  const std::string word =
      shell_quoted((folder.string().starts_with('-') ? "./" : "") + folder.string());
  print(fmt::format("Edit {}, then:\n  {} --check {}\n  {} {}\n",
                    loggable((folder / ("entry" + language.extension)).string()), run, word, run,
                    word));
  return Exit::fine;
}

}  // namespace pb
