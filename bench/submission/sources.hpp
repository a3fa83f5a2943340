#pragma once

// Which files of a submission are source code.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace pb {

enum class Language : std::uint8_t { c, cpp, rust };

// By its extension. A header has none.
std::optional<Language> language_of(const std::filesystem::path& file);

bool is_header(const std::filesystem::path& file);

// For solver.c.txt that is solver.c, which an editor or an upload form would not leave alone. Any
// other name stays as it is.
std::filesystem::path without_txt(const std::filesystem::path& file);

// A browser or a course system calls a second solver.c "solver-1.c" or "solver (1).c".
struct NumberedCopy {
  explicit NumberedCopy(const std::filesystem::path& file);

  std::filesystem::path original;
  unsigned number = 0;  // 0 if the name has none
};

// A file that an editor, an archiver or a file manager left.
bool is_litter(const std::filesystem::path& file);

// The files in and below a folder, sorted and relative to it, without litter, build products, or
// links that lead out of it.
std::vector<std::filesystem::path> project_files(const std::filesystem::path& folder);

// A source file, or a folder with one in it or below it.
bool has_sources(const std::filesystem::path& path);

}  // namespace pb
