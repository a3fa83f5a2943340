#include "cli/commands/manual.hpp"

#include <fmt/format.h>

#include <map>

#include "cli/commands/commands.hpp"
#include "installation/installation.hpp"
#include "package/registry.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr std::string_view ending = R"roff(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
A submitted entry failed, a regression gate tripped, or a puzzle was illegal or unsolvable.
.TP
.B 2
Bad usage, unreadable input, or a mistake in a challenge.
.TP
.B 3
A fault of the bench itself.
.SH ENVIRONMENT
.TP
.BR PB_CC ", " PB_CXX ", " PB_RUSTC
The compilers for submitted source code, in place of cc, c++ and rustc.
.TP
.B XDG_CACHE_HOME
Compiled entries are kept in puzzlebench/ there, or in ~/.cache.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
.B bench \-\-docs
prints the folder that holds the manual, the examples and the sources of the built-in entries.
)roff";

// As one line, which roff will not take for a request.
std::string roff(std::string_view text) {
  const std::string line = replaced(replaced(trimmed(text), "\n", " "), "`", "");
  return "\\&" + replaced(replaced(line, "\\", "\\e"), "-", "\\-");
}

std::string options_of(const OptionGroup& group) {
  std::string text;
  for (const Option& option : group.options) {
    text += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(fmt::format("--{}", option.name)),
                        option.value == nullptr ? "" : " \\fI" + roff(option.value) + "\\fR",
                        roff(option.help));
  }
  return text;
}

}  // namespace

std::string man_page() {
  std::string synopsis;
  std::string commands;
  // Groups that several commands share are described once, under the first.
  std::map<std::string, std::string_view> described;
  for (const Command& command : all_commands()) {
    const Syntax syntax = command.syntax();
    const std::string_view usage = syntax.usage;
    const std::size_t gap = usage.find("\n\n");
    for (const std::string_view line : split(usage.substr(0, gap), '\n'))
      synopsis += roff(line.substr(line.find("bench"))) + "\n";
    commands += fmt::format(".SS {}\n{}\n", command.name, roff(usage.substr(gap)));
    for (const OptionGroup& group : syntax.groups) {
      const std::string options = options_of(group);
      if (options.empty()) continue;
      const auto [first, fresh] = described.emplace(options, command.name);
      commands += fresh ? fmt::format(".PP\n{}:\n{}", group.title, options)
                        : fmt::format(".PP\n{}: as for {}.\n", group.title, first->second);
    }
  }
  std::string challenges;
  for (const Package* package : builtin_packages()) {
    const Manifest& facts = package->manifest();
    std::vector<std::string> suites;
    suites.reserve(facts.suites.size());
    for (const SuiteSpec& suite : facts.suites) suites.push_back(suite.name);
    challenges += fmt::format(".TP\n.B {}\n{}.\nSuites: {}.\n", roff(facts.name),
                              roff(facts.summary), roff(joined(suites, ", ")));
  }
  return fmt::format(
      ".TH BENCH 1 \"\" \"Puzzlebench {}\"\n.SH NAME\nbench \\- check, time and rank entries to "
      "programming challenges\n.SH SYNOPSIS\n.nf\n{}.fi\n.SH COMMANDS\n{}.SH CHALLENGES\n{}{}",
      version(), synopsis, commands, challenges, ending);
}

}  // namespace pb
