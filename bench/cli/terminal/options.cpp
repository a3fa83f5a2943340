#include "cli/terminal/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <sstream>

#include "cli/terminal/console.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

po::options_description describe(const Syntax& syntax) {
  po::options_description all(help_width);
  for (const OptionGroup& group : syntax.groups) {
    po::options_description part(group.title, help_width, help_width * 2 / 3);
    for (const Option& option : group.options) {
      if (option.value == nullptr) {
        part.add_options()(option.name, option.help);
      } else {
        part.add_options()(option.name, po::value<std::string>()->value_name(option.value),
                           option.help);
      }
    }
    if (&group == &syntax.groups.back()) part.add_options()("help,h", "show this help");
    all.add(part);
  }
  return all;
}

std::map<std::string, Option> by_name(const Syntax& syntax) {
  std::map<std::string, Option> known;
  for (const OptionGroup& group : syntax.groups) {
    for (const Option& option : group.options) {
      if (known.emplace(option.name, option).second && option.name != std::string_view("help"))
        continue;
      throw PackageError(
          fmt::format("a setting in challenge.toml cannot be called {}, because the bench has an "
                      "option of that name",
                      option.name));
    }
  }
  return known;
}

std::vector<po::option> tokenise(const Syntax& syntax, const po::options_description& description,
                                 const std::vector<std::string>& words) {
  // An abbreviation that works today would break when an option is added.
  constexpr int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  std::string problem;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& [name, option] : by_name(syntax)) names.push_back("--" + name);
    const std::string given = error.get_option_name();
    problem = fmt::format("there is no option {}.{}", given,
                          suggestion(given.substr(0, given.find('=')), names));
  } catch (const po::error& error) {
    problem = fmt::format("{}.", error.what());
  }
  throw UsageError(fmt::format("{} See `bench {} --help`.", problem, syntax.command));
}

}  // namespace

std::optional<Arguments> Arguments::parse(const Syntax& syntax,
                                          const std::vector<std::string>& words) {
  const po::options_description description = describe(syntax);
  const std::map<std::string, Option> known = by_name(syntax);
  Arguments arguments;
  for (const po::option& given : tokenise(syntax, description, words)) {
    if (given.string_key == "help") {
      std::ostringstream help;
      help << syntax.usage << description;
      print(help.str());
      return std::nullopt;
    }
    const std::string value = given.value.empty() ? "" : given.value.front();
    if (given.string_key.empty()) {
      arguments.operands_.push_back(value);
      continue;
    }
    if (value.starts_with("--") && known.contains(value.substr(2))) {
      throw UsageError(fmt::format("--{} needs a value before {}", given.string_key, value));
    }
    std::vector<std::string>& values = arguments.values_[given.string_key];
    if (!values.empty() && values.front() != value && !known.at(given.string_key).repeatable) {
      throw UsageError(fmt::format("--{} is given twice, as '{}' and as '{}'", given.string_key,
                                   values.front(), value));
    }
    if (std::ranges::count(values, value) == 0) values.push_back(value);
  }
  if (arguments.operands_.size() > syntax.most_operands) {
    throw UsageError(fmt::format("did not expect '{}'. See `bench {} --help`.",
                                 arguments.operands_[syntax.most_operands], syntax.command));
  }
  return arguments;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return values_.at(name).front();
}

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<std::uint64_t> Arguments::whole(const std::string& name, std::uint64_t low,
                                              std::uint64_t high) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const auto number = parse_number<std::uint64_t>(*given);
  if (number && *number >= low && *number <= high) return number;
  throw UsageError(
      fmt::format("--{} takes a whole number from {} to {}, not '{}'", name, low, high, *given));
}

std::optional<double> Arguments::real(const std::string& name, double low, double high,
                                      std::string_view unit) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const auto number = parse_number<double>(
      given->substr(0, given->size() - (given->ends_with(unit) ? unit.size() : 0)));
  if (number && *number >= low && *number <= high) return number;
  throw UsageError(
      fmt::format("--{} takes a number from {} to {}, not '{}'", name, low, high, *given));
}

std::string Arguments::repeat(std::span<const char* const> names) const {
  std::string words;
  for (const char* name : names) {
    if (const auto value = text(name))
      words +=
          fmt::format(" --{}{}{}", name, value->starts_with('-') ? '=' : ' ', shell_quoted(*value));
  }
  return words;
}

}  // namespace pb
