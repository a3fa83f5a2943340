#include "intake/names.hpp"

#include <algorithm>
#include <map>

#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

using Parts = std::vector<std::string>;

Parts folders_of(const Candidate& candidate) {
  Parts parts;
  const fs::path folder = fs::absolute(candidate.path).lexically_normal().parent_path();
  for (const fs::path& part : folder.relative_path()) parts.push_back(part);
  return parts;
}

// Removes the folders that all the paths start with, and those that they all end with.
void keep_differences(std::vector<Parts>& paths) {
  const auto all_share = [&](auto end_of) {
    return std::ranges::all_of(paths, [&](const Parts& path) {
      return !path.empty() && !paths.front().empty() && end_of(path) == end_of(paths.front());
    });
  };
  while (all_share([](const Parts& path) { return path.front(); })) {
    for (Parts& path : paths) path.erase(path.begin());
  }
  while (all_share([](const Parts& path) { return path.back(); })) {
    for (Parts& path : paths) path.pop_back();
  }
}

bool keeps_name(const Candidate& candidate) {
  return candidate.builtin && candidate.name == fs::path(candidate.path).stem();
}

void tell_apart(std::vector<Candidate*> namesakes) {
  std::erase_if(namesakes, [](const Candidate* each) { return keeps_name(*each); });
  std::vector<Parts> paths;
  paths.reserve(namesakes.size());
  for (const Candidate* each : namesakes) paths.push_back(folders_of(*each));
  if (paths.size() > 1) {
    keep_differences(paths);
  } else if (paths.size() == 1 && paths.front().size() > 1) {
    paths.front() = {paths.front().back()};
  }

  for (std::size_t i = 0; i < namesakes.size(); ++i) {
    const bool shares_folder = std::ranges::count(paths, paths[i]) > 1;
    Parts name = paths[i];
    name.push_back(shares_folder && !namesakes[i]->named
                       ? fs::path(namesakes[i]->path).filename().string()
                       : namesakes[i]->name);
    namesakes[i]->name = joined(name, "/");
  }
}

}  // namespace

void make_names_unique(std::vector<Candidate>& candidates) {
  std::map<std::string, std::vector<Candidate*>> by_name;
  for (Candidate& candidate : candidates) by_name[valid_utf8(candidate.name)].push_back(&candidate);
  for (const auto& [name, namesakes] : by_name) {
    if (namesakes.size() > 1) tell_apart(namesakes);
  }

  UniqueNames names;
  for (const bool protected_names : {true, false}) {
    for (Candidate& candidate : candidates) {
      if (keeps_name(candidate) == protected_names)
        candidate.name = names.claim(valid_utf8(candidate.name));
    }
  }
}

}  // namespace pb
