#include "intake/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "submission/load_errors.hpp"
#include "submission/sources.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// Of the libraries in someone's folder, some may only serve the entry, and one may be for each
// system.
void choose_library(Candidate& candidate, std::span<const std::string> functions) {
  std::vector<fs::path> files = libraries_in(candidate.path);
  const auto prefer = [&](const auto& is_better) {
    if (files.size() > 1 && std::ranges::any_of(files, is_better))
      std::erase_if(files, std::not_fn(is_better));
  };
  prefer([&](const fs::path& file) { return attempts(inspect(file), functions); });
  prefer([](const fs::path& file) { return file.extension() == ".so"; });
  if (files.size() == 1) candidate.path = files.front();
  if (files.size() > 1) {
    candidate.problem = {fmt::format("this folder holds {} libraries", files.size()),
                         "send only one"};
  }
}

}  // namespace

std::vector<fs::path> libraries_in(const fs::path& folder) {
  std::vector<fs::path> found;
  std::vector<fs::path> programs;
  std::error_code error;
  for (fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied,
                                             error);
       each != fs::recursive_directory_iterator(); each.increment(error)) {
    const fs::path& path = each->path();
    if (is_litter(path)) {
      each.disable_recursion_pending();
    } else if (path.extension() == ".so" || lower_case(path.extension().string()) == ".dll") {
      found.push_back(path);
    } else if (!path.has_extension() || path.extension() == ".out") {
      programs.push_back(path);
    }
  }
  if (found.empty())
    std::ranges::copy_if(programs, std::back_inserter(found),
                         [](const fs::path& file) { return inspect(file).is_program; });
  std::ranges::sort(found);
  return found;
}

bool is_source_entry(const fs::path& path) {
  const auto is_lesser_source = [](const fs::path& file) {
    return is_header(file) || without_txt(file) != file;
  };
  std::error_code error;
  if (has_sources(path)) return true;
  if (!fs::is_directory(path, error))
    return is_lesser_source(path) && fs::is_regular_file(path, error);
  return std::ranges::any_of(project_files(path), is_lesser_source) && libraries_in(path).empty();
}

void find_entry(Candidate& candidate, std::span<const std::string> functions) {
  std::error_code error;
  candidate.has_own_folder = fs::is_directory(candidate.path, error);
  candidate.is_source = is_source_entry(candidate.path);
  if (candidate.has_own_folder && !candidate.is_source) choose_library(candidate, functions);
}

}  // namespace pb
