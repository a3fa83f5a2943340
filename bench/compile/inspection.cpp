#include "compile/inspection.hpp"

#include <algorithm>
#include <set>

#include "installation/kit.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// A starter brings copies of them, perhaps from an older release.
bool is_header_of_the_bench(const fs::path& file) {
  return kit_files("include/puzzlebench").contains(file.filename()) &&
         file.parent_path().filename() == "puzzlebench";
}

}  // namespace

bool has_other_languages(const Project& project) {
  return std::ranges::any_of(
      project.files, [](const auto& file) { return !mactech::in_name(file.first).empty(); });
}

mactech::Violations violations_in(const Project& project, std::span<const std::string> expansions) {
  mactech::Violations found;
  const auto add = [&](const mactech::Violations& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  std::set<std::string> included;
  for (const std::string& expansion : expansions) {
    const mactech::Preprocessed seen = mactech::in_preprocessed(expansion, project.files);
    add(seen.violations);
    included.insert(seen.included.begin(), seen.included.end());
  }
  for (const auto& [name, content] : project.files) {
    add(mactech::in_name(name));
    const bool is_c = language_of(name) == Language::c || included.contains(name) ||
                      lower_case(fs::path(name).extension().string()) == ".h";
    if (is_c && !is_header_of_the_bench(name)) add(mactech::in_text(name, content));
  }
  return found;
}

}  // namespace pb
