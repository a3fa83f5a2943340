#include "cli/commands/completion.hpp"

#include <algorithm>
#include <set>

#include "cli/commands/commands.hpp"
#include "package/registry.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Words = std::set<std::string>;

Words values_for(const Option& option, const Command& command, std::span<const std::string> typed) {
  const std::string_view name = option.name;
  const std::string_view value = option.value;
  Words words;
  if (value.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string_view::npos) {
    for (const std::string_view choice : split(value, '|')) words.emplace(choice);
  } else if (name == "challenge" || name == "suite") {
    if (name == "challenge" && command.name == "run") words.emplace("all");
    for (const Package* package : builtin_packages()) {
      const Manifest& facts = package->manifest();
      const auto names_it = [&](const std::string& word) {
        return word == facts.name || word == "--challenge=" + facts.name;
      };
      if (name == "challenge") words.insert(facts.name);
      if (name == "challenge" || std::ranges::none_of(typed, names_it)) continue;
      for (const SuiteSpec& suite : facts.suites) words.insert(suite.name);
    }
  } else if (value == "ENTRY" && !typed.back().empty()) {
    for (const Candidate& builtin : builtin_entries()) words.insert(builtin.name);
  }
  return words;
}

Words candidates_for(std::span<const std::string> typed) {
  const std::span<const Command> commands = all_commands();
  const auto named = std::ranges::find(commands, typed.front(), &Command::name);
  const Command& command = named == commands.end() ? commands.front() : *named;
  const std::string before = typed.size() > 1 ? typed[typed.size() - 2] : "";
  Words options{"--help"};
  for (const OptionGroup& group : command.syntax().groups) {
    for (const Option& option : group.options) {
      const std::string word = std::string("--") + option.name;
      if (word == before && option.value != nullptr) return values_for(option, command, typed);
      options.insert(word);
    }
  }
  if (typed.back().starts_with('-')) return options;
  if (command.name == "challenge" && typed.size() == 2) return {"new", "pack", "verify"};
  Words names;
  for (const Command& each : typed.size() == 1 ? commands : commands.first(0))
    names.emplace(each.name);
  return names;
}

}  // namespace

std::string completions(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words.empty() ? Words{} : candidates_for(words)) {
    if (word.starts_with(words.back())) text.append(word).append("\n");
  }
  return text;
}

}  // namespace pb
