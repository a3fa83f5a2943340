#include "support/hidden_files.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// Links are left out, since what they lead to is allowed or not in its own place.
std::vector<fs::path> children_of(const fs::path& folder) {
  std::vector<fs::path> children;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
       each.increment(error)) {
    if (std::error_code ignored; !each->is_symlink(ignored)) children.push_back(*each);
  }
  return children;
}

// A relative folder could be a submission's.
std::vector<std::string> library_folders() {
  const std::string path = env_var("LD_LIBRARY_PATH").value_or("");
  std::vector<std::string> folders;
  for (const std::string_view folder : words_of(path, ":;")) {
    if (folder.starts_with('/')) folders.emplace_back(folder);
  }
  return folders;
}

bool is_library_name(const fs::path& file) {
  const std::string name = file.filename();
  return name.starts_with("lib") &&
         (name.ends_with(".so") || name.find(".so.") != std::string::npos);
}

}  // namespace

void HiddenFiles::add(const fs::path& path) {
  std::error_code error;
  if (fs::path real = fs::canonical(path, error); !error) paths_.insert(std::move(real));
}

std::set<fs::path> HiddenFiles::within(const fs::path& folder) const {
  HiddenFiles all = *this;
  all.add(folder / "puzzlebench");
  all.add(folder / "bench");
  std::error_code error;
  const fs::path real = fs::canonical(folder, error);
  std::erase_if(all.paths_, [&](const fs::path& path) { return error || !is_below(path, real); });
  return all.paths_;
}

std::vector<std::string> HiddenFiles::rest_of(std::span<const std::string> folders) const {
  std::set<fs::path> hidden;
  std::set<fs::path> pending;
  for (const std::string& folder : folders) {
    hidden.merge(within(folder));
    std::error_code error;
    if (fs::path real = fs::canonical(folder, error); !error) pending.insert(std::move(real));
  }
  std::vector<std::string> rest;
  while (!pending.empty()) {
    const fs::path path = std::move(pending.extract(pending.begin()).value());
    // In this order, whatever is below a folder comes straight after it.
    const auto next = hidden.lower_bound(path);
    if (next == hidden.end() || !is_below(*next, path)) {
      rest.push_back(path);
    } else if (*next != path) {
      for (fs::path& child : children_of(path)) pending.insert(std::move(child));
    }
  }
  return rest;
}

std::vector<std::string> HiddenFiles::on_library_path() const {
  std::set<std::string> libraries;
  for (const std::string& folder : library_folders()) {
    std::error_code error;
    for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
         each.increment(error)) {
      if (!is_library_name(each->path())) continue;
      std::error_code broken;
      const fs::path file = fs::canonical(*each, broken);
      const auto holds_it = [&](const fs::path& hidden) { return is_below(file, hidden); };
      if (fs::is_regular_file(file, broken) && std::ranges::none_of(paths_, holds_it))
        libraries.insert(file);
    }
  }
  return {libraries.begin(), libraries.end()};
}

std::vector<std::string> HiddenFiles::system_libraries() const {
  const std::vector<std::string> folders{"/lib", "/lib64", "/usr/lib", "/usr/lib64",
                                         "/usr/local/lib"};
  std::vector<std::string> paths = rest_of(folders);
  std::ranges::move(on_library_path(), std::back_inserter(paths));
  return paths;
}

std::vector<std::string> library_path_setting() {
  const std::vector<std::string> folders = library_folders();
  if (folders.empty()) return {};
  return {"LD_LIBRARY_PATH=" + joined(folders, ":")};
}

}  // namespace pb
