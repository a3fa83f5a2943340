#include "submission/entrant.hpp"

#include <algorithm>

#include "submission/exports.hpp"
#include "submission/load_errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::vector<std::string> outside_imports(const Library& library,
                                         const std::vector<PrivateLibrary>& own) {
  std::vector<std::string> names = library.needed;
  for (const PrivateLibrary& each : own)
    names.insert(names.end(), each.needed.begin(), each.needed.end());
  for (const PrivateLibrary& each : own) {
    const std::string file = lower_case(std::filesystem::path(each.path).filename().string());
    std::erase_if(names, [&](const std::string& name) { return lower_case(name) == file; });
  }
  return names;
}

LoadProblem wrong_assignment(const Library& library, const Admission& admission) {
  std::vector<std::string> found = admission.all_functions;
  std::erase_if(found, [&](const std::string& function) {
    return !exports_any(library, {&function, 1});
  });
  return {"it is for another challenge: it has " + joined(found, ", "),
          admission.functions.empty()
              ? "send a whole program"
              : "send the entry that has " + joined(admission.functions, ", ")};
}

std::optional<LoadProblem> kind_problem(const Library& library, const Admission& admission) {
  if (!admission.functions.empty()) {
    if (library.problem || !library.is_program) return library.problem;
    return LoadProblem{"this is a program, not a shared library", how_to_build};
  }
  const char* const remedy = "send source code that has a main, or a Linux executable";
  if (library.for_windows)
    return LoadProblem{"this challenge takes whole programs, and cannot run a DLL or an .exe",
                       remedy};
  if (library.problem && library.problem->remedy.find(how_to_build) == std::string::npos)
    return library.problem;
  if (library.problem)
    return LoadProblem{replaced(library.problem->cause, "shared library", "program"), remedy};
  if (!library.is_program) return LoadProblem{"this is a shared library, not a program", remedy};
  return std::nullopt;
}

// A folder below the entry's own that holds another entry is that one's.
bool is_in_rivals_folder(const std::filesystem::path& file, const Entrant& entrant,
                         const Admission& admission) {
  const std::filesystem::path home = std::filesystem::path(entrant.file).parent_path();
  return std::ranges::any_of(admission.rivals, [&](const Candidate& rival) {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::canonical(rival.path, error);
    if (!std::filesystem::is_directory(folder, error)) folder = folder.parent_path();
    return folder != home && is_below(folder, home) && is_below(file, folder);
  });
}

}  // namespace

std::optional<Entrant> Entrant::under_sanitizers() const {
  if (sanitized_build.empty() || problem) return std::nullopt;
  Entrant sanitized = *this;
  sanitized.file = sanitized_build;
  sanitized.builds.clear();
  sanitized.is_sanitized = true;
  sanitized.needs_asan = !sanitizer_runtimes.empty();
  return sanitized;
}

std::optional<Entrant> admit(const Candidate& candidate, const Admission& admission) {
  const auto is_entry = [&](const Library& library) {
    return exports_any(library, admission.all_functions);
  };
  Entrant entrant{candidate};
  if (candidate.problem) return entrant;
  const std::string& file = candidate.is_source ? candidate.compiled : candidate.path;
  const Library library = inspect(file);
  const bool enters_others =
      !library.is_program && is_entry(library) && !attempts(library, admission.functions);
  if (enters_others && !candidate.must_enter) return std::nullopt;

  entrant.for_windows = library.for_windows;
  entrant.sha256 = library.sha256;
  entrant.code_bytes = library.code_bytes;
  entrant.mapped_bytes = library.mapped_bytes;
  entrant.needs_asan = library.needs_asan;
  entrant.problem =
      enters_others ? wrong_assignment(library, admission) : kind_problem(library, admission);
  if (!entrant.problem) entrant.problem = missing_functions(library, admission.functions);
  if (!entrant.problem && library.sanitized && !admission.allow_sanitizers) {
    entrant.problem = sanitizer_build();
  }
  if (!entrant.problem) {
    std::error_code vanished;  // the loader will say so
    entrant.file = std::filesystem::weakly_canonical(file, vanished);
    entrant.functions = function_list(library, admission.functions);
    const auto is_rivals = [&](const std::filesystem::path& path, const Library& other) {
      return !other.symbols_known || is_entry(other) ||
             other.exported.contains("RefereeGenerate") ||
             is_in_rivals_folder(path, entrant, admission);
    };
    if (!candidate.from_submissions || candidate.has_own_folder)
      entrant.private_libraries = private_libraries(entrant.file, library, is_rivals);
    if (library.for_windows) entrant.imports = outside_imports(library, entrant.private_libraries);
  }
  return entrant;
}

}  // namespace pb
