#include "package/open_workload.hpp"

#include <fmt/format.h>

#include "judge/launching/machine.hpp"
#include "judge/launching/remote_workload.hpp"
#include "judge/launching/sandbox.hpp"
#include "package/build.hpp"
#include "submission/exports.hpp"
#include "submission/sha256.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// The user's own cases and a custom suite have the rules of the first.
const SuiteSpec& rules_of(const Package& package, const WorkloadOptions& options) {
  const bool is_listed = options.suite != own_suite_name && options.suite != custom_suite_name;
  return package.suite(is_listed ? options.suite : "");
}

RefereeSetup setup_for(const Package& package, const WorkloadOptions& options) {
  const Manifest& manifest = package.manifest();
  const SuiteSpec& suite = rules_of(package, options);
  RefereeSetup setup{
      .provided = manifest.provided,
      .mode = {manifest.program.has_value(), options.threads, suite.budget_s},
      .compares_tokens = manifest.program && manifest.program->compares_tokens,
      .is_scored = suite.score.has_value(),
      .has_scored_suite = std::ranges::any_of(
          manifest.suites, [](const SuiteSpec& each) { return each.score.has_value(); }),
      .input_room = available_memory() / 2,
      .challenge = manifest.name,
      .suite = options.suite.empty() ? suite.name : options.suite,
      .version = suite.version,
      .buffer_bytes = manifest.buffer_bytes,
      .families = suite.families,
      .tolerance = manifest.tolerance,
      .replayed = suite.replayed,
      .settings = options.settings,
      .own = options.own};
  if (options.clock != all_in_clock) setup.flags |= PB_OWN_CLOCK;
  if (options.is_solving) setup.flags |= PB_SOLVING;
  if (options.is_for_json) setup.flags |= PB_AS_JSON;
  if (options.trusts_entry) setup.flags |= PB_TRUSTED;
  for (const Setting& setting : manifest.settings) {
    // A default is the package's word, and must not open a file of the user's.
    const auto given = options.settings.find(setting.name);
    std::error_code error;
    if (setting.names_file && given != options.settings.end() && fs::exists(given->second, error) &&
        !fs::is_directory(given->second, error)) {
      setup.setting_files[setting.name] =
          as_utf8(given->second, read_file(given->second, largest_text_file));
    }
    if (setting.default_value) setup.settings.try_emplace(setting.name, *setting.default_value);
  }
  return setup;
}

// A setting can change the cases as much as the package's own files can.
std::string hash_with_settings(const Package& package, const RefereeSetup& setup) {
  std::string parts = package.hash();
  for (const auto& [name, value] : setup.settings) {
    const auto file = setup.setting_files.find(name);
    parts += sha256(name);
    parts += sha256(file == setup.setting_files.end() ? value : file->second);
  }
  return sha256(parts).substr(0, 16);
}

// It is a package's code, and so has the referee's limits where those are higher.
ProgramCall reference_call(const Package& package, const RefereeSetup& setup,
                           const CompileOptions& compiling) {
  Sandbox sandbox = compiling.sandbox;
  sandbox.time_limit_s = std::max(sandbox.time_limit_s, package.manifest().referee_limit_s);
  sandbox.memory_limit_bytes = std::max(sandbox.memory_limit_bytes, setup.input_room);
  Entrant reference;
  reference.file = setup.libraries[reference_part];
  reference.sha256 = inspect(reference.file).sha256;
  return [path = package.folder() / *package.part(reference_part),
          call = program_call(reference, *package.manifest().program, setup.mode.threads, sandbox,
                              compiling.hidden)](const Descriptor& input) {
    try {
      return call(input);
    } catch (const EntryFailed& failed) {
      throw PackageError(fmt::format("{}: the reference failed a case: {}{}{}", path.string(),
                                     failed.fault.detail, failed.output.empty() ? "" : "\n",
                                     trimmed(failed.output)));
    }
  };
}

}  // namespace

std::unique_ptr<Workload> open_workload(const Package& package, const WorkloadOptions& options,
                                        const CompileOptions& compiling) {
  if (!package.is_builtin()) require_guards(compiling.sandbox);
  RefereeSetup setup = setup_for(package, options);
  for (const Part which : {referee_part, driver_part, reference_part})
    setup.libraries.push_back(library_of(package, which, compiling));

  RefereeLaunch launch{.package = package.word(),
                       .folder = fs::canonical(package.folder()),
                       .readable = compiling.hidden.system_libraries(),
                       .sandbox = compiling.sandbox,
                       .limit = Seconds(package.manifest().referee_limit_s),
                       .locate = [&package, compiling](auto stack) {
                         return source_line(package, stack, compiling);
                       }};
  launch.readable.insert(launch.readable.end(), setup.libraries.begin(), setup.libraries.end());
  for (const std::string& member : package.members())
    launch.readable.push_back(launch.folder / member);
  if (package.part(reference_part) && setup.mode.is_program) {
    launch.run_reference = reference_call(package, setup, compiling);
  } else if (package.part(reference_part)) {
    setup.reference_functions =
        function_list(inspect(setup.libraries[reference_part]), package.manifest().functions);
  }
  // A built-in package is known by its suites' versions, so that results outlast an upgrade.
  return remote_workload(
      std::move(launch), setup, rules_of(package, options).score,
      package.is_builtin() ? std::nullopt : std::optional(hash_with_settings(package, setup)));
}

}  // namespace pb
