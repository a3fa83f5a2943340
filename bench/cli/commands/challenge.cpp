#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/commands/verification.hpp"
#include "cli/planning/workloads.hpp"
#include "cli/terminal/console.hpp"
#include "installation/kit.hpp"
#include "package/pack.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// As --challenge should be given it.
std::string folder_word(const fs::path& folder) {
  const bool is_bare = !folder.has_parent_path() || folder.native().starts_with('-');
  return shell_quoted((is_bare ? "." / folder : folder).string());
}

Exit write_new_challenge(const Invocation& invocation, const Arguments& arguments,
                         const fs::path& folder) {
  FileTexts files =
      kit_files("templates/challenge-" + chosen_language(arguments, {"c", "c++"}).value_or("c"));
  files.merge(FileTexts(kit_files("templates/challenge")));
  write_new_files(folder, files);
  print(fmt::format(
      "{0} now holds a small working challenge. Edit its files, and then:\n"
      "  {1} challenge verify {2}\n"
      "  {1} new --challenge {2} mine\n"
      "  {1} --challenge {2} mine\n",
      loggable(folder.string()), shell_quoted(invocation.program), folder_word(folder)));
  return Exit::fine;
}

// A contestant must be able to draw and check the cases of every suite that is left.
void try_packed(const Package& package, const FileTexts& files, const Arguments& arguments) {
  const TemporaryFolder folder;
  write_new_files(folder.path(), files);
  try {
    const Package packed(folder.path(), false);
    for (const SuiteSpec& suite : packed.manifest().suites) {
      const auto workload = make_workload(packed, {.suite = suite.name}, arguments, false);
      static_cast<void>(workload->gate(0));
      static_cast<void>(workload->draw({}, {0, workload->traits().cases_per_cycle}));
    }
  } catch (const PackageError& error) {
    throw PackageError(fmt::format("{} does not work without its secrets, so it was not packed: {}",
                                   package.word(),
                                   replaced(error.what(), folder.path().string(), package.word())));
  }
}

Exit pack_challenge(const Invocation& invocation, const Arguments& arguments,
                    const Package& package, const fs::path& out) {
  if (std::error_code error; fs::exists(out, error) && !fs::is_empty(out, error)) {
    throw UsageError(fmt::format(
        "{} already exists, and contestants would get its contents too: choose a new folder",
        out.string()));
  }
  // A mistake in the whole package is not one of packing.
  make_workload(package, {}, arguments, false);
  const FileTexts files = public_files(package);
  try_packed(package, files, arguments);
  write_new_files(out, files);
  std::string text =
      fmt::format("{} now holds the files to give to contestants:\n", loggable(out.string()));
  for (const auto& [name, content] : files) text += fmt::format("  {}\n", loggable(name));
  print(text + fmt::format("A contestant starts an entry with:\n"
                           "  {} new --challenge {} mine\n",
                           shell_quoted(invocation.program), folder_word(out)));
  return Exit::fine;
}

}  // namespace

Syntax challenge_syntax() {
  return {"challenge",
          "Usage: bench challenge new DIR [--lang c|c++]\n"
          "       bench challenge verify DIR\n"
          "       bench challenge pack DIR OUT\n\n"
          "A challenge is kept in a folder, which you can give to --challenge in place of a name.\n"
          "`new` writes a small working challenge. `verify` looks for mistakes that would let a\n"
          "wrong entry win. `pack` copies the files for contestants into the new folder OUT.\n",
          {{"Options",
            {{"lang", "c|c++", "for `new`: the language of the challenge's code (default: c)"},
             {"seed", "N", "for `verify`: make the cases from this seed (default: 1)"}}},
           limit_options()},
          3};
}

Exit challenge_command(const Invocation& invocation, const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.operands();
  const std::vector<std::string> actions{"new", "verify", "pack"};
  const std::string action = words.empty() ? "" : words.front();
  if (std::ranges::count(actions, action) == 0) {
    throw UsageError(fmt::format("`bench challenge` must be followed by new, verify or pack.{}",
                                 action.empty() ? "" : suggestion(action, actions)));
  }
  if (words.size() != (action == "pack" ? 3U : 2U) || std::ranges::count(words, "") > 0)
    throw UsageError(
        fmt::format("usage: bench challenge {} DIR{}", action, action == "pack" ? " OUT" : ""));
  if (action == "new") return write_new_challenge(invocation, arguments, words[1]);
  const Package& package = package_named(words[1]);
  // Its settings must not clash with any command's options.
  for (const Command& command : all_commands()) Arguments::parse(command.syntax(), {});
  if (action == "pack") return pack_challenge(invocation, arguments, package, words[2]);
  return verify_package(invocation, arguments, package) ? Exit::fine : Exit::failed;
}

}  // namespace pb
