#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/run_options.hpp"
#include "cli/terminal/console.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string listing_of(const Package& package) {
  const Manifest& manifest = package.manifest();
  std::string text =
      fmt::format("{}: {}\n  {}\n", manifest.name, loggable(manifest.summary),
                  manifest.program ? "An entry is a whole program."
                                   : "Functions:\n    " + joined(manifest.functions, ", "));
  if (!manifest.provided.empty())
    text += fmt::format("  An entry may call:\n    {}\n", joined(manifest.provided, ", "));
  text += "  Suites:\n";
  for (const SuiteSpec& suite : manifest.suites) {
    text += fmt::format("    {:<13} {}{}{}\n", suite.name, loggable(suite.summary),
                        &suite == &manifest.suites.front() ? " (the default)" : "",
                        suite.is_secret ? " (secret)" : "");
  }
  if (!package.entries().empty()) text += "  Built-in entries:\n";
  for (const Candidate& entry : package.entries()) {
    text +=
        fmt::format("    {}{}\n", loggable(entry.name),
                    manifest.solver && &entry == package.solver() ? " (used by bench solve)" : "");
  }
  return text;
}

}  // namespace

Syntax list_syntax() {
  return {"list",
          "Usage: bench list [--challenge NAME]\n\n"
          "Shows the challenges, their suites and the built-in entries.\n",
          {{"Options",
            {{"challenge", "NAME|DIR",
              "show only this challenge, given by name or folder (default: all built-in "
              "challenges)"}}}}};
}

Exit list_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  std::vector<std::string> parts;
  for (const Package* package :
       arguments.has("challenge") ? Packages{&chosen_package(arguments)} : builtin_packages())
    parts.push_back(listing_of(*package));
  print(joined(parts, "\n"));
  return Exit::fine;
}

}  // namespace pb
