#pragma once

// MacTech's rules: ANSI C only, no assembly, and at most 60 columns. The text shows some
// violations, the preprocessor shows what macros hide, and the compiler knows the standard.

#include <compare>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "submission/library.hpp"

namespace pb::mactech {

// It changes with the checks, so that no library is taken from the cache unchecked.
constexpr std::string_view revision = "mactech 1";

struct Violation {
  std::string file;
  std::size_t line = 0;
  std::string what;

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm
  auto operator<=>(const Violation&) const = default;
};

using Violations = std::vector<Violation>;

// By their relative paths.
using Files = std::map<std::string, std::string>;

// Of one file, which is C or is included as C.
Violations in_text(const std::string& file, std::string_view text);

// If the file is C++, Rust or assembly.
Violations in_name(const std::string& file);

struct Preprocessed {
  Violations violations;
  std::vector<std::string> included;  // the submission's files that were read
};

// The output of `cc -E`, run in the folder that has `files`.
Preprocessed in_preprocessed(std::string_view output, const Files& files);

// The errors of a compiler that was held to the standard.
Violations in_diagnostics(std::string_view output);

// There is at least one. They are listed in order, and each once.
LoadProblem problem_of(Violations violations);

// For an entry that came without its source.
LoadProblem no_source();

}  // namespace pb::mactech
