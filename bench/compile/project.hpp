#pragma once

// A copy of a submission's text. The compiler sees only this, so it is all that a cached library
// can depend on.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "submission/sources.hpp"

namespace pb {

// Thrown when a submission cannot be put to a compiler.
struct Uncompilable {
  std::string cause;
  std::string remedy;
};

struct Project {
  std::map<std::string, std::string> files;  // by their relative paths

  // A folder, or one file with the headers that it includes from beside it, unless it is `alone`.
  // Throws Uncompilable.
  static Project read(const std::filesystem::path& path, bool alone);

  // These files of a folder. Throws Uncompilable.
  static Project of_files(const std::filesystem::path& folder,
                          std::span<const std::filesystem::path> names);

  // Drops all but the files of these names, wherever they lie, unless it has no such source.
  void keep_only(std::span<const std::string> names);

  // Whether these are all names of headers, and it has one of them.
  [[nodiscard]] bool has_wanted_header(std::span<const std::string> names) const;

  // The C and C++ files that no other file includes.
  [[nodiscard]] std::vector<std::string> units() const;

  // Nothing if there is no Rust in it. Throws Uncompilable.
  [[nodiscard]] std::optional<std::string> crate_root(bool is_program) const;
};

}  // namespace pb
