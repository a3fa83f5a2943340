#include "compile/project.hpp"

#include <algorithm>
#include <set>

#include "rules/c_tokens.hpp"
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
  if (bytes.starts_with("\ufeff")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1a')) bytes.pop_back();
  return replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n");
}

// The names in its lines of #include "name".
std::vector<fs::path> quoted_includes(std::string_view text) {
  std::vector<fs::path> names;
  for (const std::string_view line : split(text, '\n')) {
    if (const std::string_view name = included_in(line); name.starts_with('"'))
      names.emplace_back(replaced(name.substr(1, name.size() - 2), "\\", "/"));
  }
  return names;
}

// Windows and macOS find a file whatever its capitals.
fs::path as_on_disk(const fs::path& home, const fs::path& name) {
  fs::path found;
  for (fs::path part : name) {
    std::error_code error;
    const fs::path folder = home / found;
    for (fs::directory_iterator each(folder, error);
         each != fs::directory_iterator() && !fs::exists(folder / part, error);
         each.increment(error)) {
      if (lower_case(each->path().filename().string()) == lower_case(part.string()))
        part = each->path().filename();
    }
    found /= part;
  }
  return found;
}

// The functions that it defines for other files to call.
std::set<std::string> functions_of(std::string_view source) {
  const std::vector<CToken> tokens = c_tokens(source);
  std::set<std::string> names;
  std::string name;
  bool is_static = false;
  int depth = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const std::string& text = tokens[i].text;
    const std::string& before = tokens[i - 1].text;
    if (depth == 0 && text == "(") name = before;
    if (depth == 0 && text == "{" && before == ")" && !is_static) names.insert(name);
    is_static = before == "static" || (is_static && text != ";" && text != "}");
    depth += text == "(" || text == "{" ? 1 : text == ")" || text == "}" ? -1 : 0;
  }
  return names;
}

// Two such files could not be linked, so they are not part-1.c and part-2.c.
bool define_the_same(std::string_view one, std::string_view other) {
  const std::set<std::string> names = functions_of(one);
  return std::ranges::any_of(functions_of(other),
                             [&](const std::string& name) { return names.contains(name); });
}

class ProjectReader {
 public:
  explicit ProjectReader(const fs::path& path) : home_(Project::home_of(path)) {
    project.home = home_;
  }

  void add(const fs::path& name) { add(name, name); }

  void add(const fs::path& name, const fs::path& as) {
    std::error_code error;
    bytes_ += fs::file_size(home_ / name, error);
    if (!error && (bytes_ > most_bytes || project.files.size() == most_files)) {
      throw Uncompilable{"it is past the limit of 64 MiB or 2,000 files", "send only the sources"};
    }
    try {
      std::string content = read_file(home_ / name, most_bytes);
      const bool is_text = language_of(as) || is_header(as);
      project.files[as] = is_text ? as_source(as, std::move(content)) : std::move(content);
    } catch (const UsageError& unreadable) {
      throw Uncompilable{unreadable.what(), "send it again"};
    }
  }

  void add_headers_of(const fs::path& name) {
    for (const fs::path& included : quoted_includes(project.files.at(name))) {
      const fs::path header = as_on_disk(home_, (name.parent_path() / included).lexically_normal());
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

std::string_view included_in(std::string_view line) {
  const std::size_t start = line.find_first_of("\"<");
  if (start == std::string_view::npos || !trimmed(line).starts_with('#') ||
      words_of(line.substr(0, start), "# \t") != std::vector<std::string_view>{"include"})
    return {};
  const std::size_t end = line.find(line[start] == '<' ? '>' : '"', start + 1);
  return end == std::string_view::npos ? "" : line.substr(start, end + 1 - start);
}

fs::path Project::home_of(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path);
  return fs::weakly_canonical(fs::is_directory(whole, error) ? whole : whole.parent_path(), error);
}

Project Project::of_files(const fs::path& folder, std::span<const fs::path> names) {
  ProjectReader reader(folder);
  for (const fs::path& name : names) reader.add(name);
  return std::move(reader.project);
}

Project Project::read(const fs::path& path, bool alone) {
  std::error_code error;
  ProjectReader reader(path);
  if (!fs::is_directory(path, error)) {
    reader.add(path.filename(), without_txt(path.filename()));
    if (!alone) reader.add_headers_of(without_txt(path.filename()));
    return std::move(reader.project);
  }
  const std::vector<fs::path> names = project_files(path);
  // Beside other sources, old.c.txt is a file that its author has put aside.
  const bool has_plain_sources = has_sources(path);
  for (const fs::path& name : names) {
    const fs::path plain = without_txt(name);
    const bool keeps_name =
        (has_plain_sources && language_of(plain)) || std::ranges::binary_search(names, plain);
    reader.add(name, keeps_name ? name : plain);
  }
  return std::move(reader.project);
}

std::vector<std::string> Project::restore_names(std::span<const std::string> wanted) {
  std::vector<std::string> remarks;
  std::map<fs::path, std::map<unsigned, std::string>> copies;
  for (const auto& [name, content] : files) {
    const NumberedCopy copy(name);
    if (language_of(name) || is_header(name)) copies[copy.original][copy.number] = name;
  }
  const auto is_sent_twice = [&](const auto& file) {
    const auto& [original, versions] = file;
    return language_of(original) && versions.size() > 1 &&
           define_the_same(files.at(versions.begin()->second), files.at(versions.rbegin()->second));
  };
  const bool has_versions = std::ranges::any_of(copies, is_sent_twice);
  for (const auto& file : copies) {
    const auto& [original, versions] = file;
    fs::path name = original;
    const auto asked_for =
        std::ranges::find(wanted, lower_case(name.filename().string()), lower_case);
    const bool is_needed = asked_for != wanted.end() || language_of(name) == Language::rust;
    if (versions.size() == 1 ? !is_needed : is_header(name) ? !has_versions : !is_sent_twice(file))
      continue;
    if (asked_for != wanted.end()) name.replace_filename(*asked_for);
    if (name != original && files.contains(name)) continue;
    std::string latest = std::move(files.at(versions.rbegin()->second));
    for (const auto& [number, each] : versions) {
      files.erase(each);
      if (const std::string& last = versions.rbegin()->second; each != last)
        remarks.push_back(
            fmt::format("{} is left out, since {} seems to be a later copy of it", each, last));
    }
    files[name] = std::move(latest);
  }
  return remarks;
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
  throw Uncompilable{"it has several Rust files, and none is clearly the crate root",
                     is_program ? "name the root file main.rs" : "name the root file lib.rs"};
}

}  // namespace pb
