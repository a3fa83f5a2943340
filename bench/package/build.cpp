#include "package/build.hpp"

#include <fmt/format.h>

#include "submission/sources.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

bool is_prebuilt(const Package& package, Part which) {
  return !has_sources(package.folder() / *package.part(which));
}

// The driver runs beside the entry, so it gets no secret.
Project sources_of(const Package& package, Part which) {
  std::vector<fs::path> files;
  for (const std::string& member : package.members()) {
    const bool is_own = is_below(member, *package.part(which));
    const bool is_shared =
        is_header(member) && (which == referee_part || !package.is_secret(member));
    if (is_own || is_shared) files.emplace_back(member);
  }
  return Project::of_files(package.folder(), files);
}

// The folder that the compiler's file names are relative to.
fs::path home_of(const Package& package, Part which) {
  const fs::path path = package.folder() / *package.part(which);
  return which == reference_part && fs::is_directory(path) ? path : package.folder();
}

Compiled compiled(const Package& package, Part which, Target target, CompileOptions options) {
  try {
    options.headers = {};
    options.form = {};
    if (which != reference_part) {
      const Project project = sources_of(package, which);
      return compile_library(project, recipe_for_package(project, target), options);
    }
    options.headers = package.headers();
    options.form = form_of(package, 1);
    const Project project = Project::read(package.folder() / *package.part(which), false);
    return compile_library(
        project, recipe_for(project, {{"c", "-g"}, {"cxx", "-g"}, {"rust", "-g"}}, options.form),
        options);
  } catch (const Uncompilable& refusal) {
    return {.problem = LoadProblem{refusal.cause, refusal.remedy}};
  }
}

// From "./referee.c:12" in the compiler's copy of the sources.
std::string in_folder(const fs::path& folder, std::string_view place) {
  return (folder / place).lexically_normal();
}

PackageError error_in(const fs::path& home, const fs::path& path, const LoadProblem& problem) {
  const std::vector<std::string_view> fields = split(problem.cause, ':');
  const bool has_line = fields.size() > 2 && parse_number<unsigned>(fields[1]);
  std::string message = has_line
                            ? in_folder(home, fields[0]) + problem.cause.substr(fields[0].size())
                            : fmt::format("{}: {}", path.string(), problem.cause);
  if (!problem.remedy.empty()) message += "; " + problem.remedy;
  if (problem.compiler_output) message += "\n" + *problem.compiler_output;
  return PackageError{message};
}

}  // namespace

PackageError compile_error(const fs::path& path, const LoadProblem& problem) {
  return error_in(fs::is_directory(path) ? path : path.parent_path(), path, problem);
}

EntryForm form_of(const Package& package, std::uint32_t threads) {
  const Manifest& manifest = package.manifest();
  EntryForm form{.is_program = manifest.program.has_value(),
                 .has_threads = std::max(threads, manifest.threads) > 1,
                 .provided = manifest.provided,
                 .files = manifest.files,
                 .flags = manifest.flags};
  if (!package.shim()) return form;
  const std::vector<std::string> names = package.files_at(*package.shim());
  form.shim =
      Project::of_files(package.folder(), std::vector<fs::path>(names.begin(), names.end())).files;
  return form;
}

fs::path library_of(const Package& package, Part which, const CompileOptions& options) {
  const std::optional<std::string>& part = package.part(which);
  if (!part) return {};
  if (is_prebuilt(package, which)) return fs::canonical(package.folder() / *part);
  const Compiled result =
      compiled(package, which, which == referee_part ? Target::referee : Target::driver, options);
  if (!result.problem) return result.library;
  throw error_in(home_of(package, which), package.folder() / *part, *result.problem);
}

Driver driver_of(const Package& package, bool for_dlls, const CompileOptions& options) {
  Driver driver{library_of(package, driver_part, options)};
  if (!for_dlls) return driver;
  if (!package.manifest().provided.empty()) {
    driver.dll_problem = {
        "this challenge cannot run a DLL, since its entries call the host's functions",
        "send source code or a .so"};
    return driver;
  }
  if (std::ranges::count(package.members(), "driver.dll") > 0) {
    driver.dll = fs::canonical(package.folder() / "driver.dll");
    return driver;
  }
  Compiled result{.problem = LoadProblem{"it has no driver.dll"}};
  if (!is_prebuilt(package, driver_part))
    result = compiled(package, driver_part, Target::windows_driver, options);
  driver.dll = result.library;
  if (result.problem) {
    driver.dll_problem = {"this challenge cannot run a DLL here, since " + result.problem->cause,
                          "send source code or a .so"};
  }
  return driver;
}

std::optional<std::string> source_line(const Package& package,
                                       std::span<const RefereeStatus::Place> stack,
                                       const CompileOptions& options) {
  constexpr std::string_view copy = "/project/";
  for (const auto& [part, offset] : stack) {
    if (part >= part_count || !package.part(static_cast<Part>(part))) continue;
    const auto which = static_cast<Part>(part);
    const std::string lines =
        lines_at(library_of(package, which, options), std::array{std::uint64_t{offset}}, options);
    for (const std::string_view line : words_of(lines, "\n")) {
      const std::size_t at = line.rfind(copy);
      // The bench's own headers lie beside the copy.
      if (at == std::string_view::npos || line.find("/../", at) != std::string_view::npos) continue;
      const std::string_view place = line.substr(at + copy.size());
      return in_folder(home_of(package, which), place.substr(0, place.find(" (discriminator")));
    }
  }
  return std::nullopt;
}

}  // namespace pb
