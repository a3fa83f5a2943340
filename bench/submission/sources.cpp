#include "submission/sources.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

// CMake and Cargo leave sources of their own in these.
bool is_build_folder(const fs::path& folder) {
  std::error_code error;
  return folder.filename() == "CMakeFiles" || fs::exists(folder / "CMakeCache.txt", error) ||
         fs::exists(folder / "CACHEDIR.TAG", error);
}

bool is_product(const fs::path& file) {
  return has_extension(file, {".so", ".dll", ".dylib", ".o", ".obj", ".a", ".lib", ".rlib", ".exe",
                              ".pdb", ".gch", ".pch", ".zip", ".gz", ".pdf"});
}

// A contestant keeps the challenge beside their code, and may well send both.
bool is_handout(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "challenge.toml", ignored);
}

}  // namespace

std::optional<Language> language_of(const fs::path& file) {
  if (has_extension(file, {".c"})) return Language::c;
  if (has_extension(file, {".cpp", ".cc", ".cxx", ".c++"})) return Language::cpp;
  if (has_extension(file, {".rs"})) return Language::rust;
  return std::nullopt;
}

bool is_header(const fs::path& file) {
  return std::ranges::count(
             std::initializer_list<fs::path>{".h", ".H", ".hh", ".hpp", ".hxx", ".inc", ".inl"},
             file.extension()) > 0;
}

fs::path without_txt(const fs::path& file) {
  if (!has_extension(file, {".txt"})) return file;
  const fs::path inner = NumberedCopy(file).original.replace_extension();
  return language_of(inner) || is_header(inner) ? inner : file;
}

NumberedCopy::NumberedCopy(const fs::path& file) : original(file) {
  std::string stem = file.stem();
  const bool has_brackets = stem.ends_with(')');
  if (has_brackets) stem.pop_back();
  const std::size_t mark = stem.rfind(has_brackets ? '(' : '-');
  if (mark == 0 || mark == std::string::npos) return;
  number = parse_number<std::uint8_t>(stem.substr(mark + 1)).value_or(0);
  if (number == 0) return;
  original.replace_filename(std::string(trimmed(stem.substr(0, mark))) + file.extension().string());
}

bool is_litter(const fs::path& file) {
  const std::string name = file.filename();
  return name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

std::vector<fs::path> project_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  const fs::path home = fs::canonical(folder, error);
  for (fs::recursive_directory_iterator each(home, fs::directory_options::skip_permission_denied,
                                             error);
       each != fs::recursive_directory_iterator(); each.increment(error)) {
    const fs::path& path = each->path();
    std::error_code ignored;
    if (is_litter(path) ||
        (each->is_directory(ignored) && (is_build_folder(path) || is_handout(path)))) {
      each.disable_recursion_pending();
    } else if (each->is_regular_file(ignored) && !is_product(path) &&
               is_below(fs::canonical(path, ignored), home)) {
      files.push_back(path.lexically_relative(home));
    }
  }
  std::ranges::sort(files);
  return files;
}

bool has_sources(const fs::path& path) {
  const auto is_source = [](const fs::path& file) { return language_of(file).has_value(); };
  std::error_code error;
  if (fs::is_directory(path, error)) return std::ranges::any_of(project_files(path), is_source);
  return is_source(path) && fs::is_regular_file(path, error);
}

}  // namespace pb
