#include "package/pack.hpp"

#include <fmt/format.h>

#include "submission/sources.hpp"
#include "support/errors.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

std::string content_of(const Package& package, const std::string& file) {
  return read_file(package.folder() / file, std::size_t{1} << 30);
}

std::vector<std::string> public_at(const Package& package, const std::string& path) {
  std::vector<std::string> files = package.files_at(path);
  std::erase_if(files, [&](const std::string& file) { return package.is_secret(file); });
  return files;
}

}  // namespace

FileTexts public_files(const Package& package) {
  const Manifest& manifest = package.manifest();
  const std::string manifest_path = package.folder() / manifest_name;
  if (std::ranges::all_of(manifest.suites, &SuiteSpec::is_secret))
    throw PackageError(manifest_path + ": every suite is secret, so contestants would have none");
  for (const auto& part : {package.part(referee_part), package.part(driver_part), package.shim()}) {
    if (!part || !package.is_secret(*part)) continue;
    throw PackageError(
        fmt::format("{}: {} is secret, but contestants need it. Move the secret part into a secret "
                    "suite or a data file",
                    manifest_path, *part));
  }

  std::vector<std::string> roots = package.members();
  roots.insert(roots.end(), {"statement.md", "statement", "starter", "README.md", "LICENSE"});
  std::vector<std::string> secret_builtins;
  for (const PlacedWord& builtin : manifest.builtins) {
    const std::string path = fs::path(builtin.word).lexically_normal();
    if (package.is_secret(path)) secret_builtins.push_back(builtin.word);
    roots.push_back(path);
  }
  FileTexts files{{manifest_name, public_manifest(manifest_path, manifest.name, secret_builtins)}};
  for (const std::string& root : roots) {
    for (const std::string& file : public_at(package, root))
      files.try_emplace(file, content_of(package, file));
  }
  return files;
}

FileTexts starter_sources(const Package& package, const std::string& extension) {
  const std::optional<Language> language = language_of("entry" + extension);
  const std::optional<std::string>& reference = package.part(reference_part);
  const bool has_own = !package.files_at("starter").empty();
  if (!has_own && !reference) return {};
  const std::string root = has_own ? "starter" : *reference;
  FileTexts files;
  bool has_source = false;
  for (const std::string& file : public_at(package, root)) {
    if (language_of(file) && language_of(file) != language) continue;
    has_source |= language_of(file).has_value();
    files[file == root ? "entry" + extension : fs::path(file).lexically_relative(root).string()] =
        content_of(package, file);
  }
  return has_source ? files : FileTexts{};
}

std::string statement_of(const Package& package) {
  if (public_at(package, "statement.md").empty()) return package.manifest().summary + "\n";
  return as_utf8(package.folder() / "statement.md", content_of(package, "statement.md"));
}

}  // namespace pb
