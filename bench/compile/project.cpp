#include "compile/project.hpp"

#include <algorithm>
#include <set>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bytes = std::size_t{64} << 20;
constexpr std::size_t most_files = 2000;

// C compilers take any 8-bit text, and must not find the bytes of a string changed. Rust takes
// UTF-8 alone, and none of them UTF-16.
std::string as_source(const fs::path& file, std::string bytes) {
  if (language_of(file) == Language::rust || bytes.starts_with("\xff\xfe") ||
      bytes.starts_with("\xfe\xff")) {
    bytes = as_utf8(file, std::move(bytes));
  }
  if (bytes.ends_with('\x1a')) bytes.pop_back();
  return replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n");
}

// The names in its lines of #include "name".
std::vector<fs::path> quoted_includes(std::string_view text) {
  std::vector<fs::path> names;
  for (const std::string_view line : split(text, '\n')) {
    if (!trimmed(line).starts_with('#')) continue;
    const std::vector<std::string_view> parts = split(line, '"');
    if (parts.size() > 2 &&
        words_of(parts[0], "# \t") == std::vector<std::string_view>{"include"}) {
      names.emplace_back(parts[1]);
    }
  }
  return names;
}

class ProjectReader {
 public:
  explicit ProjectReader(fs::path home) : home_(std::move(home)) {}

  void add(const fs::path& name) {
    std::error_code error;
    bytes_ += fs::file_size(home_ / name, error);
    if (!error && (bytes_ > most_bytes || project.files.size() == most_files)) {
      throw Uncompilable{"it is past the limit of 64 MiB or 2,000 files", "send only the sources"};
    }
    try {
      std::string content = read_file(home_ / name, most_bytes);
      const bool is_text = language_of(name) || is_header(name);
      project.files[name] = is_text ? as_source(name, std::move(content)) : std::move(content);
    } catch (const UsageError& unreadable) {
      throw Uncompilable{unreadable.what(), "send it again"};
    }
  }

  void add_headers_of(const fs::path& name) {
    for (const fs::path& included : quoted_includes(project.files.at(name))) {
      const fs::path header = (name.parent_path() / included).lexically_normal();
      std::error_code error;
      if (!is_header(header) || header.is_absolute() || *header.begin() == ".." ||
          project.files.contains(header) || !fs::is_regular_file(home_ / header, error) ||
          !is_below(fs::canonical(home_ / header, error), fs::canonical(home_, error))) {
        continue;
      }
      add(header);
      add_headers_of(header);
    }
  }

  Project project;

 private:
  fs::path home_;
  std::uintmax_t bytes_ = 0;
};

}  // namespace

Project Project::of_files(const fs::path& folder, std::span<const fs::path> names) {
  ProjectReader reader(fs::absolute(folder));
  for (const fs::path& name : names) reader.add(name);
  return std::move(reader.project);
}

Project Project::read(const fs::path& path, bool alone) {
  std::error_code error;
  if (fs::is_directory(path, error)) return of_files(path, project_files(path));
  ProjectReader reader(fs::absolute(path).parent_path());
  reader.add(path.filename());
  if (!alone) reader.add_headers_of(path.filename());
  return std::move(reader.project);
}

void Project::keep_only(std::span<const std::string> names) {
  Project kept = *this;
  std::erase_if(kept.files, [&](const auto& file) {
    return std::ranges::count(names, fs::path(file.first).filename().string()) == 0;
  });
  if (!kept.units().empty() || kept.crate_root(false) || kept.has_wanted_header(names))
    files = std::move(kept.files);
}

bool Project::has_wanted_header(std::span<const std::string> names) const {
  return std::ranges::all_of(names, [](const std::string& name) { return is_header(name); }) &&
         std::ranges::any_of(files, [&](const auto& file) {
           return std::ranges::count(names, fs::path(file.first).filename().string()) > 0;
         });
}

std::vector<std::string> Project::units() const {
  std::set<fs::path> included;
  for (const auto& [name, content] : files) {
    if (!language_of(name) && !is_header(name)) continue;
    for (const fs::path& each : quoted_includes(content)) included.insert(each.filename());
  }
  std::vector<std::string> names;
  std::vector<std::string> parts;
  for (const auto& [name, content] : files) {
    if (language_of(name).value_or(Language::rust) == Language::rust) continue;
    (included.contains(fs::path(name).filename()) ? parts : names).push_back(name);
  }
  return names.empty() ? parts : names;
}

std::optional<std::string> Project::crate_root(bool is_program) const {
  std::vector<std::string> sources;
  for (const auto& [name, content] : files) {
    if (language_of(name) == Language::rust && name != "build.rs") sources.push_back(name);
  }
  if (sources.empty()) return std::nullopt;
  if (!units().empty()) throw Uncompilable{"it mixes Rust with C or C++", "send one or the other"};
  std::ranges::stable_sort(sources, {},
                           [](const std::string& name) { return std::ranges::count(name, '/'); });
  for (const char* root :
       {is_program ? "main.rs" : "lib.rs", "entry.rs", "solution.rs", "main.rs"}) {
    const auto found = std::ranges::find(
        sources, root, [](const std::string& name) { return fs::path(name).filename(); });
    if (found != sources.end()) return *found;
  }
  if (sources.size() == 1) return sources.front();
  throw Uncompilable{"it has several Rust files, and none is clearly the root",
                     is_program ? "call that one main.rs" : "call that one lib.rs"};
}

}  // namespace pb
