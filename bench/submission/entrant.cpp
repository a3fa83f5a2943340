#include "submission/entrant.hpp"

#include <algorithm>

#include "submission/load_errors.hpp"

namespace pb {

std::optional<Entrant> admit(const Candidate& candidate, const Admission& admission) {
  const auto is_entry = [&](const Library& library) {
    return std::ranges::any_of(admission.all_functions, [&](const std::string& function) {
      return library.exported.contains(function);
    });
  };
  const Library library = inspect(candidate.path);
  if (is_entry(library) && !attempts(library, admission.functions)) return std::nullopt;

  Entrant entrant{candidate};
  entrant.sha256 = library.sha256;
  entrant.code_bytes = library.code_bytes;
  entrant.mapped_bytes = library.mapped_bytes;
  entrant.needs_asan = library.needs_asan;
  entrant.problem = library.problem;
  if (!entrant.problem) entrant.problem = missing_functions(library, admission.functions);
  if (!entrant.problem && library.sanitized && !admission.allow_sanitizers) {
    entrant.problem = sanitizer_build();
  }
  if (!entrant.problem) {
    std::error_code vanished;  // the loader will say so
    entrant.file = std::filesystem::weakly_canonical(candidate.path, vanished);
    entrant.private_libraries = private_libraries(entrant.file, library, is_entry);
  }
  return entrant;
}

}  // namespace pb
