#include "submission/roster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "submission/names.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// True of a dangling link too: that is a bad entry, and not a slip of the keyboard.
bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool same_file(const Candidate& a, const Candidate& b) {
  std::error_code error;
  return a.path == b.path || fs::equivalent(a.path, b.path, error);
}

std::vector<fs::path> libraries_in(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied,
                                             error);
       each != fs::recursive_directory_iterator(); each.increment(error)) {
    const fs::path& path = each->path();
    if (path.filename().string().starts_with('.')) {
      each.disable_recursion_pending();
    } else if (path.extension() == ".so" || path.extension() == ".dll") {
      found.push_back(path);
    }
  }
  std::ranges::sort(found);
  return found;
}

std::string default_name(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return path.stem();
  return fs::weakly_canonical(path, error).filename();
}

std::vector<Candidate> at_path(const std::string& name, const std::string& path,
                               std::span<const Candidate> builtins) {
  std::error_code error;
  std::vector<fs::path> files;
  if (fs::is_directory(path, error)) files = libraries_in(path);
  if (files.empty()) files.emplace_back(path);

  std::vector<Candidate> found;
  for (const fs::path& file : files) {
    Candidate candidate{default_name(file), file, !name.empty(), false, true};
    if (candidate.named) candidate.name = files.size() == 1 ? name : name + "/" + candidate.name;
    candidate.builtin = std::ranges::any_of(
        builtins, [&](const Candidate& builtin) { return same_file(candidate, builtin); });
    found.push_back(std::move(candidate));
  }
  return found;
}

// A file is listed once, unless the user gave it several names. Returns where it is.
std::size_t add_once(std::vector<Candidate>& list, const Candidate& candidate) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    Candidate& known = list[i];
    const bool same_entry =
        known.name == candidate.name || (candidate.builtin && !(candidate.named && known.named));
    if (!same_entry || !same_file(known, candidate)) continue;
    if (candidate.named) known = candidate;
    return i;
  }
  list.push_back(candidate);
  return list.size() - 1;
}

}  // namespace

std::vector<Candidate> resolve(const std::string& word, std::span<const Candidate> builtins) {
  if (is_there(word)) return at_path("", word, builtins);

  const std::size_t equals = word.find('=');
  const bool named = equals != std::string::npos && equals > 0;
  const std::string name = named ? word.substr(0, equals) : "";
  const std::string path = named ? word.substr(equals + 1) : word;
  if (is_there(path)) return at_path(name, path, builtins);

  std::vector<std::string> known;
  for (const Candidate& builtin : builtins) {
    if (builtin.name == path) return at_path(name, builtin.path, builtins);
    known.push_back(builtin.name);
  }
  throw UsageError(fmt::format("there is no entry '{}': {}.{}", path,
                               path.find('*') != std::string::npos
                                   ? "no file matches that pattern"
                                   : "no such file, folder or built-in",
                               suggestion(path, known)));
}

Roster assemble(const RosterRequest& request, std::span<const Candidate> builtins) {
  Roster roster;
  std::vector<Candidate>& list = roster.candidates;
  for (const std::string& word : request.entries) {
    for (const Candidate& candidate : resolve(word, builtins)) add_once(list, candidate);
  }
  if (request.add_builtins) {
    for (const Candidate& builtin : builtins) add_once(list, builtin);
  }
  if (!request.reference) {
    make_names_unique(list);
    return roster;
  }

  std::vector<Candidate> final_names = list;
  make_names_unique(final_names);
  auto at = static_cast<std::size_t>(
      std::ranges::find(final_names, *request.reference, &Candidate::name) - final_names.begin());
  if (at == list.size()) {
    const std::vector<Candidate> found = resolve(*request.reference, builtins);
    if (found.size() != 1) throw UsageError("--reference takes one entry, not a folder of several");
    const auto listed = std::ranges::find_if(list, [&](const Candidate& each) {
      return !found.front().named && same_file(each, found.front());
    });
    at = listed != list.end() ? listed - list.begin() : add_once(list, found.front());
  }
  make_names_unique(list);
  roster.reference = list[at].name;
  return roster;
}

}  // namespace pb
