#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/installation.hpp"
#include "cli/stage.hpp"
#include "registry/registry.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string describe(const Challenge& challenge) {
  const Challenge::Facts& facts = challenge.facts();
  std::string text = fmt::format("{}: {}\n  Functions:\n    {}\n  Suites:\n", facts.name,
                                 facts.summary, joined(facts.functions, ", "));
  for (const Challenge::Suite& suite : facts.suites) {
    text += fmt::format("    {:<14}{}{}\n", suite.name, suite.summary,
                        &suite == &facts.suites.front() ? " (the default)" : "");
  }
  text += "  Built-in entries:\n";
  for (const Candidate& builtin : builtin_entries()) {
    if (!admit(builtin, admission_to(challenge))) continue;
    text += fmt::format("    {}{}\n", builtin.name,
                        builtin.name == facts.tuned_entry ? " (tuned)" : "");
  }
  return text;
}

}  // namespace

Syntax list_syntax() {
  return {"list",
          "Usage: bench list\n\nShows the challenges, their suites and the built-in entries.\n",
          {{"Options", {}}}};
}

Exit list_command(const Invocation& /*invocation*/, const Arguments& /*arguments*/) {
  std::vector<std::string> parts;
  for (const Challenge* challenge : all_challenges()) parts.push_back(describe(*challenge));
  print(joined(parts, "\n"));
  return Exit::fine;
}

}  // namespace pb
