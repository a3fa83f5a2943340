#pragma once

// What a compiler printed, with its warnings set apart from its errors.

#include <string>
#include <string_view>
#include <vector>

#include "submission/library.hpp"

namespace pb {

struct Diagnostics {
  explicit Diagnostics(std::string_view output);

  // For a compilation that failed.
  [[nodiscard]] LoadProblem problem() const;

  std::vector<std::string> warnings;  // the first few in the project's own files, a line each
  std::string errors;                 // the first lines of all the rest
};

}  // namespace pb
