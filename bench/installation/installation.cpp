#include "installation/installation.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace pb {
namespace {

namespace fs = std::filesystem;

// An installation has a folder of its own below each shared one, and a build tree has not.
fs::path find_part(const char* installed, const char* built, const std::string& name) {
  const fs::path root = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  for (const fs::path& home : {root / installed, root / built}) {
    if (std::error_code error; fs::exists(home / name, error)) return home / name;
  }
  throw std::runtime_error(
      fmt::format("{} is in neither {} nor {}: build or install again, and link to the program "
                  "rather than copy it",
                  name, (root / installed).string(), (root / built).string()));
}

}  // namespace

std::string_view version() { return PB_VERSION; }

fs::path helper_program(const std::string& name) {
  return find_part("libexec/puzzlebench", "libexec", name);
}

fs::path installed_folder(const std::string& name) {
  return find_part("lib/puzzlebench", "", name);
}

fs::path manual_folder() {
  return find_part("share/doc/puzzlebench", "manual", "docs").parent_path();
}

std::vector<fs::path> installed_parts() {
  return {"/proc/self/exe", helper_program("bench-runner").parent_path(),
          installed_folder("entries"), installed_folder("challenges")};
}

}  // namespace pb
