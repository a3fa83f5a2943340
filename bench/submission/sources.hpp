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

// A file that an editor, an archiver or a file manager left.
bool is_litter(const std::filesystem::path& file);

// The files in and below a folder, sorted and relative to it, without litter, build products, or
// links that lead out of it.
std::vector<std::filesystem::path> project_files(const std::filesystem::path& folder);

// A source file, or a folder with one in it or below it.
bool has_sources(const std::filesystem::path& path);

}  // namespace pb
