#include "package/registry.hpp"

#include <fmt/format.h>

#include <deque>

#include "installation/installation.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

struct Registry {
  Registry() {
    const fs::path home = installed_folder("challenges");
    const std::string index = read_file(home / "index", largest_text_file);
    for (const std::string_view name : words_of(index, "\n"))
      builtin.push_back(&storage.emplace_back(home / name, true));
    known = builtin;
  }

  std::deque<Package> storage;
  Packages builtin;
  Packages known;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

// A checkout's challenges/NAME is built by CMake, into the built-in package with the same manifest.
bool is_source_of(const fs::path& folder, const Package& package) {
  const auto manifest = [](const fs::path& home) {
    return read_file(home / manifest_name, largest_text_file);
  };
  std::error_code error;
  return package.is_builtin() && fs::exists(folder / "../CMakeLists.txt", error) &&
         fs::exists(folder / "../common", error) && manifest(folder) == manifest(package.folder());
}

const Package& package_in(const fs::path& folder) {
  for (const Package* known : registry().known) {
    std::error_code error;
    if (fs::equivalent(folder, known->folder(), error) || is_source_of(folder, *known))
      return *known;
  }
  try {
    return *registry().known.emplace_back(&registry().storage.emplace_back(folder, false));
  } catch (const fs::filesystem_error& error) {
    throw PackageError(
        fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
  }
}

}  // namespace

const Packages& builtin_packages() { return registry().builtin; }

const Packages& known_packages() { return registry().known; }

void forget_packages() { registry().known = registry().builtin; }

bool is_package_folder(const fs::path& path) {
  std::error_code error;
  return !path.empty() && fs::exists(path / manifest_name, error);
}

const Package& package_named(const std::string& word, const fs::path& base) {
  fs::path folder = word.empty() ? "" : base / word;
  if (folder.filename() == manifest_name)
    folder = folder.has_parent_path() ? folder.parent_path() : ".";
  if (!folder.has_filename() && folder.has_relative_path()) folder = folder.parent_path();
  const Package* const in_folder = is_package_folder(folder) ? &package_in(folder) : nullptr;
  std::vector<std::string> names;
  for (const Package* builtin : builtin_packages()) {
    names.push_back(builtin->name());
    if (builtin->name() != word) continue;
    if (in_folder == nullptr || in_folder == builtin) return *builtin;
    throw UsageError(
        fmt::format("{0} is both a built-in challenge and a folder here: write ./{0} for the "
                    "folder, or rename it",
                    word));
  }
  if (in_folder != nullptr) return *in_folder;
  if (std::error_code error; fs::is_directory(folder, error)) {
    throw UsageError(
        fmt::format("{} has no {}, so it is not a challenge. `bench challenge new` writes one",
                    folder.string(), manifest_name));
  }
  throw UsageError(
      fmt::format("there is no challenge '{}'.{} Give a challenge's folder, or one of: {}", word,
                  suggestion(word, names), joined(names, ", ")));
}

std::vector<std::string> all_functions() {
  std::vector<std::string> all;
  for (const Package* package : known_packages()) {
    const std::vector<std::string>& functions = package->manifest().functions;
    all.insert(all.end(), functions.begin(), functions.end());
  }
  return all;
}

std::vector<Candidate> builtin_entries() {
  std::vector<Candidate> all;
  for (const Package* package : known_packages())
    all.insert(all.end(), package->entries().begin(), package->entries().end());
  return all;
}

const Setting* known_setting(std::string_view name) {
  for (const Package* package : known_packages()) {
    if (const Setting* setting = package->manifest().setting(name)) return setting;
  }
  return nullptr;
}

std::vector<std::string> known_clocks() {
  std::vector<std::string> names{std::string(all_in_clock)};
  for (const Package* package : known_packages()) {
    const std::optional<std::string>& own = package->manifest().clock;
    if (own && std::ranges::count(names, *own) == 0) names.push_back(*own);
  }
  return names;
}

}  // namespace pb
