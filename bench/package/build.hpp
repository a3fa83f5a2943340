#pragma once

// From a package's sources to libraries, through the cache.

#include "compile/compile.hpp"
#include "judge/launching/confined_runner.hpp"
#include "package/package.hpp"
#include "support/errors.hpp"

namespace pb {

// How its entries are built, for a board with so many threads.
EntryForm form_of(const Package& package, std::uint32_t threads);

// Empty for a missing part. Throws PackageError, with the compiler's words.
std::filesystem::path library_of(const Package& package, Part which, const CompileOptions& options);

// With `for_dlls`, it has the driver's DLL too, or else the reason why there is none.
Driver driver_of(const Package& package, bool for_dlls, const CompileOptions& options);

// "hashmap/referee.c:12", for the innermost of these places that is in the package's own sources.
std::optional<std::string> source_line(const Package& package,
                                       std::span<const RefereeStatus::Place> stack,
                                       const CompileOptions& options);

// The error for a source file at `path` that did not compile.
PackageError compile_error(const std::filesystem::path& path, const LoadProblem& problem);

}  // namespace pb
