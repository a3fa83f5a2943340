#include "cli/planning/workloads.hpp"

#include <fmt/format.h>

#include "cli/planning/entrants.hpp"
#include "cli/terminal/console.hpp"
#include "judge/launching/machine.hpp"
#include "support/errors.hpp"
#include "support/text_file.hpp"

namespace pb {

NamedText file_text(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  return {name, as_utf8(name, read_file(path, largest_text_file))};
}

NamedText typed_text(const std::string& puzzle) {
  return {"--puzzle", as_utf8("--puzzle", puzzle)};
}

WorkloadOptions chosen_workload(const Arguments& arguments, const Package& package,
                                const std::string& suite, bool reads_puzzles) {
  WorkloadOptions options{
      .suite = package.suite(suite.empty() ? arguments.text("suite").value_or("") : suite).name};
  if (const auto path = arguments.text("cases")) {
    if (arguments.has("suite")) throw UsageError("give --suite or --cases, not both");
    options.suite = own_suite_name;
    options.own = file_text(*path);
  }
  const bool has_own_cases = options.own || reads_puzzles;
  for (const Option& option : setting_options().options) {
    const std::optional<std::string> given = arguments.text(option.name);
    if (!given) continue;
    const std::string flag = std::string("--") + option.name;
    const Setting* const own = package.manifest().setting(option.name);
    const Setting& setting = own != nullptr ? *own : *known_setting(option.name);
    const std::string value = setting.checked(*given, flag);
    if (setting.use == Setting::Use::own_cases && !has_own_cases)
      throw UsageError(flag + " needs --cases, because a suite sets its own value");
    if (setting.use == Setting::Use::suite) {
      if (own == nullptr) throw UsageError(fmt::format("{} takes no {}", package.name(), flag));
      if (arguments.has("suite"))
        throw UsageError(fmt::format("give --suite or {}, not both", flag));
      if (!has_own_cases) options.suite = custom_suite_name;
    }
    if (own != nullptr) options.settings[option.name] = value;
  }
  return options;
}

void note_idle_settings(const Arguments& arguments, const Packages& packages) {
  for (const Option& option : setting_options().options) {
    const auto has_it = [&](const Package* package) {
      return package->manifest().setting(option.name) != nullptr;
    };
    if (!arguments.has(option.name) || std::ranges::any_of(packages, has_it) ||
        known_setting(option.name)->use == Setting::Use::suite)
      continue;
    tell("note",
         fmt::format("--{} is a setting of other challenges, so it changes nothing", option.name));
  }
}

std::unique_ptr<Workload> make_workload(const Package& package, WorkloadOptions options,
                                        const Arguments& arguments, bool timed) {
  options.threads = chosen_threads(arguments, package);
  if (options.trusts_entry && package.manifest().solver_has_threads && !arguments.has("threads"))
    options.threads =
        static_cast<std::uint32_t>(std::min<std::size_t>(usable_core_count(), most_threads));
  if (timed && options.threads > usable_core_count()) {
    throw UsageError(
        fmt::format("{} needs {} cores, but the bench can use only {} here: give --threads {}",
                    package.name(), options.threads, usable_core_count(), usable_core_count()));
  }
  std::unique_ptr<Workload> workload =
      open_workload(package, options, chosen_compiling(arguments, {}));
  const Workload::Traits traits = workload->traits();
  for (const std::string& note : traits.notes) tell("note", note);
  if (timed && options.own && !traits.can_be_timed) {
    throw UsageError(
        fmt::format("{} has only illegal puzzles, so there is nothing to time: add --check",
                    options.own->name));
  }
  return workload;
}

}  // namespace pb
