#include "package/package.hpp"

#include <fmt/format.h>

#include <set>

#include "installation/installation.hpp"
#include "submission/sha256.hpp"
#include "submission/sources.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_members = 10'000;
constexpr std::size_t largest_member = std::size_t{1} << 30;

Manifest manifest_in(const fs::path& folder) {
  try {
    return Manifest::read(folder / manifest_name, fs::canonical(folder).filename());
  } catch (const UsageError& error) {
    throw PackageError(error.what());
  }
}

// Reports that get published should not spell out the organiser's home folder.
fs::path shortest_form(const fs::path& path) {
  std::error_code error;
  const fs::path relative = fs::relative(path, error);
  return error || relative.empty() || *relative.begin() == ".." ? path : relative;
}

// A link could lead to any file of whoever runs the package.
bool stays_inside(const fs::path& folder, const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(folder / path, error);
  return !error && is_below(real, fs::canonical(folder));
}

}  // namespace

Package::Package(const fs::path& folder, bool builtin)
    : folder_(folder), builtin_(builtin), manifest_(manifest_in(folder)) {
  const bool is_program = manifest_.program.has_value();
  for (const Part which : {referee_part, driver_part, reference_part}) {
    if (which == driver_part && is_program) continue;
    parts_[which] = find_part(part_names[which], which != reference_part);
  }
  shim_ = find_part("shim", false);
  if (shim_ && (shim_->ends_with(".so") || shim_->ends_with(".rs")))
    throw PackageError((folder_ / *shim_).string() + ": a shim must be source code in C or C++");
  for (const PlacedWord& secret : manifest_.secrets) secrets_.push_back(inside(secret));
  if (const std::optional<std::string>& reference = parts_[reference_part]) {
    entries_.push_back(entry_at(folder_ / *reference));
    solver_ = 0;
  }
  for (const PlacedWord& named : manifest_.builtins) {
    if (manifest_.solver && manifest_.solver->word == named.word) solver_ = entries_.size();
    const fs::path installed = installed_folder("entries") / (named.word + ".so");
    std::error_code error;
    const bool is_installed = named.word.find('/') == std::string::npos && exists(installed, error);
    entries_.push_back(entry_at(is_installed ? shortest_form(installed) : folder_ / inside(named)));
  }
  if (manifest_.solver &&
      std::ranges::count(manifest_.builtins, manifest_.solver->word, &PlacedWord::word) == 0) {
    throw PackageError(manifest_.solver->place + ": solver must be one of the entries in builtins");
  }
  list_members();
}

std::optional<std::string> Package::find_part(const char* part, bool is_needed) const {
  std::vector<std::string> found;
  for (const char* ending : {"", ".c", ".cpp", ".cc", ".cxx", ".rs", ".so"}) {
    const std::string name = part + std::string(ending);
    if (stays_inside(folder_, name)) found.push_back(name);
  }
  if (found.size() > 1) {
    throw PackageError(
        fmt::format("{} has {}: keep one", folder_.string(), joined(found, " and ")));
  }
  if (!found.empty()) return found.front();
  if (!is_needed) return std::nullopt;
  throw PackageError(fmt::format("{0} has no {1}: add {1}.c or {1}.cpp", folder_.string(), part));
}

// A misspelt secret would be given away, so what is named must be there.
std::string Package::inside(const PlacedWord& named) const {
  if (!stays_inside(folder_, named.word)) {
    throw PackageError(
        fmt::format("{}: the package has no file or folder {}", named.place, cited(named.word)));
  }
  return fs::relative(folder_ / named.word, folder_);
}

Candidate Package::entry_at(const fs::path& path) const {
  return {.name = path.stem(),
          .path = path,
          .builtin = true,
          .is_source = has_sources(path),
          .challenge = name()};
}

void Package::list_members() {
  std::vector<std::string> roots{"include", "data", "secret"};
  roots.insert(roots.end(), secrets_.begin() + 2, secrets_.end());
  for (const std::optional<std::string>& part : parts_) {
    if (part) roots.push_back(*part);
  }
  if (shim_) roots.push_back(*shim_);
  roots.emplace_back("driver.dll");
  for (const fs::directory_entry& each : fs::directory_iterator(folder_)) {
    if (is_header(each.path())) roots.push_back(each.path().filename());
  }
  std::set<std::string> all;
  for (const std::string& root : roots) {
    for (std::string& file : files_at(root)) {
      if (!is_below(file, "entries") && !is_below(file, "starter")) all.insert(std::move(file));
    }
  }
  members_.assign(all.begin(), all.end());
}

std::vector<std::string> Package::files_at(const std::string& path) const {
  if (!stays_inside(folder_, path) || is_litter(path)) return {};
  if (!fs::is_directory(folder_ / path)) return {path};
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator each(folder_ / path), end; each != end; ++each) {
    const fs::path file = each->path().lexically_relative(folder_);
    if (is_litter(file)) {
      each.disable_recursion_pending();
    } else if (stays_inside(folder_, file) && each->is_regular_file()) {
      files.push_back(file);
    }
    if (files.size() > most_members) {
      throw PackageError(fmt::format("{} is past the limit of {} files", (folder_ / path).string(),
                                     format_count(most_members)));
    }
  }
  std::ranges::sort(files);
  return files;
}

// A link to a secret is one too.
bool Package::has_secret_cases(std::string_view suite) const {
  const auto found = std::ranges::find(manifest_.suites, suite, &SuiteSpec::name);
  return (found != manifest_.suites.end() && found->is_secret) ||
         std::ranges::any_of(members_, [&](const std::string& file) {
           return (is_below(file, "data") || is_below(file, "secret")) && is_secret(file);
         });
}

bool Package::is_secret(const std::string& path) const {
  const fs::path real = fs::relative(folder_ / path, folder_);
  return std::ranges::any_of(secrets_, [&](const std::string& secret) {
    return is_below(path, secret) || is_below(real, secret);
  });
}

std::string Package::word() const {
  if (builtin_) return name();
  return folder_.has_parent_path() && folder_.native()[0] != '-' ? folder_ : "." / folder_;
}

FileTexts Package::headers() const {
  FileTexts texts;
  for (const std::string& member : members_) {
    const fs::path path = member;
    const bool is_included = is_below(path, "include");
    if (!(is_included || (is_header(path) && !path.has_parent_path())) || is_secret(member))
      continue;
    texts[is_included ? path.lexically_relative("include") : path] =
        read_file(folder_ / path, largest_member);
  }
  return texts;
}

const std::string& Package::hash() const {
  if (!hash_.empty()) return hash_;
  std::string parts = sha256(manifest_.essence);
  for (const std::string& member : members_) {
    parts += sha256(member);
    parts += sha256(read_file(folder_ / member, largest_member));
  }
  return hash_ = sha256(parts);
}

const Candidate* Package::solver() const { return solver_ ? &entries_[*solver_] : nullptr; }

const SuiteSpec& Package::suite(std::string_view wanted) const {
  std::vector<std::string> known;
  for (const SuiteSpec& each : manifest_.suites) {
    if (wanted.empty() || each.name == wanted) return each;
    known.push_back(each.name);
  }
  throw UsageError(fmt::format("{} has no suite '{}'.{} Its suites are: {}", name(), wanted,
                               suggestion(wanted, known), joined(known, ", ")));
}

}  // namespace pb
