#include "contest/bundle.hpp"

#include <sstream>

#include "compile/project.hpp"
#include "package/registry.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_part = std::size_t{1} << 30;

// Returns what the contest file should call it.
std::string add_package(const Package& package, FileTexts& files) {
  if (package.is_builtin()) return package.name();
  const fs::path folder = fs::path("challenges") / package.name();
  std::vector<std::string> roots = package.members();
  roots.emplace_back(manifest_name);
  for (const auto* words : {&package.manifest().builtins, &package.manifest().secrets}) {
    for (const PlacedWord& each : *words) roots.push_back(each.word);
  }
  for (const std::string& root : roots) {
    for (const std::string& file : package.files_at(root))
      files[(folder / file).lexically_normal()] = read_file(package.folder() / file, largest_part);
  }
  return folder;
}

// Likewise. A word that is no path stays as it is.
std::string add_path(const std::string& word, const fs::path& folder, FileTexts& files) {
  if (std::error_code error; !fs::exists(word, error)) return word;
  const fs::path name = folder / fs::canonical(word).filename();
  if (!has_sources(word)) {
    files[name] = read_file(word, largest_part);
    return name;
  }
  try {
    for (auto& [file, content] : Project::read(word, false).files)
      files[(fs::is_directory(word) ? name : folder) / file] = std::move(content);
  } catch (const Uncompilable& refusal) {
    throw UsageError(word + ": " + refusal.cause);
  }
  return name;
}

}  // namespace

FileTexts bundle_of(const ContestFile& contest) {
  FileTexts files;
  toml::table top = TomlFile(contest.own_files.front(), {}).top();
  for (const char* key : {"submissions", "roster", "entries"}) top.erase(key);
  top.insert_or_assign("title", contest.title);
  toml::array boards;
  for (const Event& event : contest.events)
    boards.push_back(add_package(*event.package, files) + "/" + event.suite);
  top.insert_or_assign("challenges", std::move(boards));
  if (top.contains("reference"))
    top.insert_or_assign("reference",
                         add_path(contest.options.at("reference"), "reference", files));
  if (toml::table* settings = top["settings"].as_table()) {
    for (auto&& [key, node] : *settings) {
      const Setting& setting = *known_setting(key.str());
      if (setting.names_file && node.is_string())
        *node.as_string() =
            add_path(contest.options.at(setting.name), fs::path("settings") / setting.name, files);
    }
  }
  std::ostringstream text;
  text << top << '\n';
  files["contest.toml"] = text.str();
  return files;
}

}  // namespace pb
