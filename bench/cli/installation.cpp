#include "cli/installation.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// `folder` is libexec or entries. An installation has a folder of its own below the shared ones.
fs::path part(const fs::path& folder, const std::string& name) {
  const fs::path root = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const fs::path installed =
      root / (folder == "libexec" ? "libexec/puzzlebench" : "lib/puzzlebench/entries");
  for (const fs::path& home : {installed, root / folder}) {
    if (std::error_code error; fs::exists(home / name, error)) return home / name;
  }
  throw std::runtime_error(
      fmt::format("{} is in neither {} nor {}: build or install again, and link to the program "
                  "rather than copy it",
                  name, installed.string(), (root / folder).string()));
}

// Reports that get published should not spell out the organiser's home folder.
fs::path shortest_form(const fs::path& path) {
  std::error_code error;
  const fs::path relative = fs::relative(path, error);
  return error || relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace

std::string_view version() { return PB_VERSION; }

fs::path runner_program() { return part("libexec", "bench-runner"); }

fs::path compile_program() { return part("libexec", "bench-compile"); }

std::vector<fs::path> installed_parts() {
  return {"/proc/self/exe", runner_program().parent_path(),
          fs::absolute(builtin_entries().front().path).parent_path()};
}

const std::vector<Candidate>& builtin_entries() {
  static const std::vector<Candidate> entries = [] {
    std::vector<Candidate> all;
    for (const std::string_view name : split(PB_BUILTIN_ENTRIES, ' ')) {
      all.push_back({.name = std::string(name),
                     .path = shortest_form(part("entries", fmt::format("{}.so", name))),
                     .builtin = true});
    }
    return all;
  }();
  return entries;
}

const Candidate& builtin_named(std::string_view name) {
  for (const Candidate& builtin : builtin_entries()) {
    if (builtin.name == name) return builtin;
  }
  throw std::logic_error(fmt::format("there is no built-in {}", name));
}

}  // namespace pb
