#include "submission/entry_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "submission/load_errors.hpp"
#include "submission/names.hpp"
#include "submission/sources.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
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

// Or its programs, if it has no library.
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

// Headers count only where nothing else could be the entry.
bool is_source_entry(const fs::path& path) {
  std::error_code error;
  if (has_sources(path)) return true;
  if (!fs::is_directory(path, error)) return is_header(path) && fs::is_regular_file(path, error);
  return std::ranges::any_of(project_files(path), is_header) && libraries_in(path).empty();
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
  const bool is_source = is_source_entry(path);
  if (!is_source && fs::is_directory(path, error)) files = libraries_in(path);
  if (files.empty()) files.emplace_back(path);

  std::vector<Candidate> found;
  for (const fs::path& file : files) {
    Candidate candidate{default_name(file), file, !name.empty(), false, true};
    candidate.is_source = is_source;
    if (candidate.named) candidate.name = files.size() == 1 ? name : name + "/" + candidate.name;
    candidate.builtin = std::ranges::any_of(
        builtins, [&](const Candidate& builtin) { return same_file(candidate, builtin); });
    found.push_back(std::move(candidate));
  }
  return found;
}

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
    candidate.problem = {fmt::format("this folder holds {} libraries", files.size()), "send one"};
  }
}

std::vector<Candidate> children_of(const std::string& folder,
                                   std::span<const std::string> functions) {
  std::vector<Candidate> children;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
       each.increment(error)) {
    const fs::path& path = each->path();
    if (is_litter(path)) continue;
    std::error_code ignored;
    const bool is_folder = each->is_directory(ignored);
    Candidate& child =
        children.emplace_back(Candidate{.name = is_folder ? path.filename() : path.stem(),
                                        .path = path,
                                        .submitted = true,
                                        .from_submissions = true,
                                        .has_own_folder = is_folder,
                                        .must_enter = true,
                                        .is_source = is_source_entry(path)});
    if (is_folder && !child.is_source) choose_library(child, functions);
  }
  if (error)
    throw UsageError(fmt::format("cannot read the submissions in {}: {}", folder, error.message()));
  if (children.empty()) throw UsageError(fmt::format("there are no submissions in {}", folder));
  std::ranges::sort(children, {}, &Candidate::path);
  return children;
}

// An archive can hold a symbolic link, which would pass off someone else's work as the sender's.
void refuse_link_to_others(Candidate& child, const fs::path& folder,
                           std::span<const Candidate> builtins) {
  std::error_code error;
  const fs::path home = fs::canonical(folder, error);
  const fs::path own = home / *fs::path(child.path).lexically_relative(folder).begin();
  const fs::path real = fs::canonical(child.path, error);
  if (error || is_below(real, own)) return;
  const auto is_it = [&](const Candidate& builtin) { return same_file(child, builtin); };
  if (!is_below(real, home) && std::ranges::none_of(builtins, is_it)) return;
  child.is_source = false;
  child.problem = {"it is a link to another entry", "send the entry itself"};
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

EntryList assemble(const EntryRequest& request, std::span<const Candidate> builtins) {
  EntryList entries;
  std::vector<Candidate>& list = entries.candidates;
  for (const std::string& folder : request.submissions) {
    for (Candidate& child : children_of(folder, request.functions)) {
      refuse_link_to_others(child, folder, builtins);
      const auto is_child = [&](const fs::path& file) { return same_file(child, {.path = file}); };
      if (std::ranges::none_of(request.left_out, is_child)) add_once(list, child);
    }
  }
  for (const std::string& word : request.entries) {
    for (const Candidate& candidate : resolve(word, builtins)) add_once(list, candidate);
  }
  for (const Candidate& builtin : request.yardsticks) add_once(list, builtin);
  if (!request.reference) {
    make_names_unique(list);
    return entries;
  }

  std::vector<Candidate> final_names = list;
  make_names_unique(final_names);
  auto at = static_cast<std::size_t>(
      std::ranges::find(final_names, *request.reference, &Candidate::name) - final_names.begin());
  if (at == list.size()) {
    std::vector<Candidate> found = resolve(*request.reference, builtins);
    if (found.size() != 1) throw UsageError("--reference takes one entry, not a folder of several");
    found.front().only_reference = true;
    const auto listed = std::ranges::find_if(list, [&](const Candidate& each) {
      return !found.front().named && same_file(each, found.front());
    });
    at = listed != list.end() ? listed - list.begin() : add_once(list, found.front());
  }
  make_names_unique(list);
  entries.reference = list[at].name;
  return entries;
}

}  // namespace pb
