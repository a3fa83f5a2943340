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

// The name in a line of #include, with its quotes or brackets. Empty for any other line.
std::string_view included_in(std::string_view line);

struct Project {
  std::map<std::string, std::string> files;  // by their relative paths
  std::filesystem::path home;                // which those start from

  // A folder, or one file with the headers that it includes from beside it, unless it is `alone`.
  // Throws Uncompilable.
  static Project read(const std::filesystem::path& path, bool alone);

  // The `home` that `read` gives it.
  static std::filesystem::path home_of(const std::filesystem::path& path);

  // These files of a folder. Throws Uncompilable.
  static Project of_files(const std::filesystem::path& folder,
                          std::span<const std::filesystem::path> names);

  // Undoes what sending a file twice does to its name. Of two versions, the later is kept. A lone
  // copy gets its name back if that is Rust's module, or one of the `wanted`.
  // Returns a sentence for each file that it drops.
  std::vector<std::string> restore_names(std::span<const std::string> wanted);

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
