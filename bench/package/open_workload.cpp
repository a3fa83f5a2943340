#include "package/open_workload.hpp"

#include "judge/launching/remote_workload.hpp"
#include "judge/launching/sandbox.hpp"
#include "package/build.hpp"
#include "submission/sha256.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

RefereeSetup setup_for(const Package& package, const WorkloadOptions& options) {
  const Manifest& manifest = package.manifest();
  const bool is_listed = options.suite != own_suite_name && options.suite != custom_suite_name;
  const SuiteSpec& suite = package.suite(is_listed ? options.suite : "");
  RefereeSetup setup{.functions = manifest.functions,
                     .challenge = manifest.name,
                     .suite = is_listed ? suite.name : options.suite,
                     .version = suite.version,
                     .buffer_bytes = manifest.buffer_bytes,
                     .families = suite.families,
                     .tolerance = manifest.tolerance,
                     .replayed = manifest.replayed,
                     .settings = options.settings,
                     .own = options.own};
  if (options.clock != all_in_clock) setup.flags |= PB_OWN_CLOCK;
  if (options.is_solving) setup.flags |= PB_SOLVING;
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
  // A built-in package is known by its suites' versions, so that results outlast an upgrade.
  if (package.is_builtin()) return remote_workload(std::move(launch), setup, std::nullopt);
  return remote_workload(std::move(launch), setup, hash_with_settings(package, setup));
}

}  // namespace pb
