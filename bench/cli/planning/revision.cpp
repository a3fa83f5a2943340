#include "cli/planning/revision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// What it prints, if it succeeds.
std::optional<std::string> git(const fs::path& folder, std::vector<std::string> words,
                               std::vector<std::string> environment = {}) {
  static const std::vector<fs::path> found = find_programs("git");
  if (found.empty()) throw UsageError("--against needs git, which is not installed");
  for (const char* name : {"PATH", "HOME", "XDG_CONFIG_HOME"}) {
    if (const auto value = env_var(name)) environment.push_back(fmt::format("{}={}", name, *value));
  }
  words.insert(words.begin(), {found.front(), "-C", folder});
  const std::optional<std::string> output = output_of({words, environment});
  return output ? std::optional<std::string>(trimmed(*output)) : std::nullopt;
}

// A copy of the folder as the revision has it, or nothing if it has no such folder. It leaves the
// repository's own index and files alone.
std::optional<fs::path> folder_at(const std::string& revision, const fs::path& folder) {
  const std::optional<std::string> top = git(folder, {"rev-parse", "--show-toplevel"});
  if (!top) {
    throw UsageError(fmt::format(
        "--against takes entries from git, but {} is not in a repository that git can read",
        folder.string()));
  }
  const auto root =
      git(folder, {"rev-parse", "--verify", "--end-of-options", revision + "^{tree}"});
  if (!root) {
    throw UsageError(
        fmt::format("git knows no revision {} in {}: if the clone is shallow, fetch that first",
                    cited(revision), *top));
  }
  const auto tree = git(folder, {"rev-parse", "--verify", *root + ":./"});
  if (!tree) return std::nullopt;
  fs::path copy = cached_item("revisions", *tree);
  if (fs::is_directory(copy)) return copy;

  const TemporaryFolder draft;
  const std::vector<std::string> index{"GIT_INDEX_FILE=" + (draft.path() / "index").string()};
  if (!git(*top, {"read-tree", *tree}, index)) return std::nullopt;
  fs::create_directory(draft.path() / "files");
  if (!git(*top, {"checkout-index", "--all", "--prefix=" + (draft.path() / "files/").string()},
           index))
    throw UsageError(
        fmt::format("git could not copy {} out of {}", folder.string(), cited(revision)));
  // Another run may have been quicker.
  std::error_code ignored;
  fs::rename(draft.path() / "files", copy, ignored);
  return copy;
}

}  // namespace

void add_predecessors(const std::string& revision, std::vector<Candidate>& candidates) {
  std::map<fs::path, std::optional<fs::path>> copies;
  const bool is_hash =
      revision.size() >= 40 && revision.find_first_not_of("0123456789abcdef") == std::string::npos;
  for (std::size_t i = 0, count = candidates.size(); i < count; ++i) {
    if (!candidates[i].is_contestant() || candidates[i].origin || !fs::exists(candidates[i].path))
      continue;
    const fs::path path = fs::canonical(candidates[i].path);
    const fs::path folder = fs::is_directory(path) ? path : path.parent_path();
    if (!copies.contains(folder)) copies[folder] = folder_at(revision, folder);
    if (!copies[folder]) continue;
    const fs::path old = path == folder ? *copies[folder] : *copies[folder] / path.filename();
    if (fs::symlink_status(old).type() != fs::status(path).type()) continue;

    Candidate earlier = candidates[i];
    earlier.name += "@" + (is_hash ? revision.substr(0, 7) : revision);
    while (std::ranges::count(candidates, earlier.name, &Candidate::name) > 0) earlier.name += "'";
    earlier.path = old;
    earlier.submitted = earlier.must_enter = false;
    earlier.only_reference = earlier.is_predecessor = true;
    earlier.problem.reset();
    candidates[i].predecessor = earlier.name;
    candidates.push_back(std::move(earlier));
  }
}

void drop_unchanged_predecessors(std::vector<Entrant>& entrants) {
  const auto content = [](const Entrant& each) {
    std::string sums = each.source_sha256.value_or(each.sha256.value_or(each.path));
    for (const PrivateLibrary& library : each.private_libraries) sums += library.sha256;
    return sums;
  };
  std::set<std::string> needed;
  for (Entrant& entrant : entrants) {
    const auto earlier = std::ranges::find(entrants, entrant.predecessor, &Entrant::name);
    if (earlier == entrants.end()) continue;
    if (content(*earlier) == content(entrant)) entrant.predecessor = entrant.name;
    needed.insert(*entrant.predecessor);
  }
  std::erase_if(entrants, [&](const Entrant& each) {
    return each.is_predecessor && !needed.contains(each.name);
  });
}

}  // namespace pb
