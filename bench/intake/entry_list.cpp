#include "intake/entry_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "intake/archive.hpp"
#include "intake/contents.hpp"
#include "intake/download.hpp"
#include "intake/gathering.hpp"
#include "intake/names.hpp"
#include "intake/person_name.hpp"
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

std::string default_name(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return without_txt(path).stem();
  return fs::weakly_canonical(path, error).filename();
}

std::vector<Candidate> at_path(const std::string& name, const std::string& path,
                               std::span<const Candidate> builtins,
                               std::span<const std::string> functions) {
  if (must_be_opened(path)) {
    Candidate candidate = unpacked_candidate(path, functions);
    candidate.named = !name.empty();
    if (candidate.named) candidate.name = name;
    return {candidate};
  }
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

// An archive can hold a symbolic link, which would pass off someone else's work as the sender's.
void refuse_link_to_others(Candidate& child, const fs::path& folder,
                           std::span<const Candidate> builtins) {
  std::error_code error;
  const fs::path home = fs::canonical(folder, error);
  const fs::path inside = fs::path(child.typed_path()).lexically_relative(folder);
  if (inside.empty() || (child.is_unpacked && !child.origin)) return;
  const fs::path own = home / *inside.begin();
  const fs::path real = fs::canonical(child.typed_path(), error);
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

bool is_same_sender(const Candidate& known, const Candidate& later, bool by_name) {
  if (known.hand_in && later.hand_in) {
    if (known.hand_in->system != later.hand_in->system) return false;
    // A clone that comes alone does not show where the assignment's name ends.
    const bool is_same_clone = known.hand_in->system == course_system::git &&
                               known.senders[0].ids[1] == later.senders[0].ids[1];
    return is_same_clone || (!known.hand_in->id.empty() && known.hand_in->id == later.hand_in->id);
  }
  if (!known.hand_in && !later.hand_in && !by_name) return false;
  const PersonName name(later.name);
  return name.is_same(PersonName(known.name)) ||
         std::ranges::any_of(known.senders, [&](const Sender& sender) {
           const auto is_named = [&](const std::string& id) {
             return later.name == id || later.name.ends_with(" (" + id + ")");
           };
           return std::ranges::any_of(sender.ids, is_named) ||
                  name.is_same(PersonName(sender.name));
         });
}

// What a student sent later takes the place of what they sent before, if they did.
bool replace_earlier(std::span<Candidate> earlier, Candidate later, bool by_name) {
  std::vector<Candidate*> owners;
  for (Candidate& known : earlier) {
    if (!later.builtin && is_same_sender(known, later, by_name)) owners.push_back(&known);
  }
  if (owners.empty()) return false;
  if (owners.size() > 1) {
    std::vector<std::string> ids;
    ids.reserve(owners.size());
    for (const Candidate* each : owners)
      ids.push_back(
          fmt::format("{} ({})", each->name, each->hand_in ? each->hand_in->id : each->path));
    throw UsageError(fmt::format("{} could be {}: name it by the student's id, as in ID=FILE",
                                 cited(later.name), joined(ids, " or ")));
  }
  Candidate& known = *owners.front();
  if (!later.hand_in) {
    later.name = known.name;
    later.hand_in = known.hand_in;
    if (later.hand_in) later.hand_in->sent.clear();
    later.senders = known.senders;
    later.own_deadline = known.own_deadline;
  } else if (known.hand_in && later.hand_in->sent < known.hand_in->sent) {
    return true;
  } else if (later.hand_in->system == course_system::git && known.hand_in) {
    later.name = known.name;
    later.hand_in = known.hand_in;
    later.senders = known.senders;
  }
  later.must_enter = true;
  known = std::move(later);
  return true;
}

// On Gradescope each submission has a group of its own. An earlier one keeps those who are not in
// the later one.
void leave_earlier_groups(std::span<Candidate> earlier, const Candidate& later) {
  const auto is_groups = [](const Candidate& each) {
    return each.hand_in && each.hand_in->system == course_system::gradescope;
  };
  if (!is_groups(later)) return;
  for (Candidate& known : earlier) {
    if (!is_groups(known) || later.hand_in->sent < known.hand_in->sent) continue;
    const auto left = std::erase_if(known.senders, [&](const Sender& sender) {
      return !sender.ids.empty() && std::ranges::count(later.senders, sender.ids, &Sender::ids) > 0;
    });
    if (left == 0) continue;
    std::vector<std::string> names;
    std::vector<std::string> ids;
    for (const Sender& sender : known.senders) {
      names.push_back(sender.name);
      if (!sender.ids.empty()) ids.push_back(sender.ids.front());
    }
    known.name = joined(names, " & ");
    known.hand_in->id = joined(ids, " & ");
  }
}

void tell_namesakes_apart(std::vector<Candidate>& list) {
  std::map<std::string, int> counts;
  for (const Candidate& each : list) ++counts[each.name];
  for (Candidate& each : list) {
    if (each.hand_in && counts[each.name] > 1) each.name += " (" + each.hand_in->id + ")";
  }
}

}  // namespace

std::vector<Candidate> resolve(const std::string& word, std::span<const Candidate> builtins,
                               std::span<const std::string> functions) {
  if (is_there(word)) return at_path("", word, builtins, functions);

  const std::size_t equals = word.find('=');
  const bool named = equals != std::string::npos && equals > 0;
  const std::string name = named ? word.substr(0, equals) : "";
  const std::string path = named ? word.substr(equals + 1) : word;
  if (is_there(path)) return at_path(name, path, builtins, functions);

  std::vector<std::string> known;
  for (const Candidate& builtin : builtins) {
    if (builtin.name == path) return at_path(name, builtin.path, builtins, functions);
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
    const std::size_t earlier = list.size();
    for (Candidate& child : candidates_in(folder, request.functions, request.left_out)) {
      refuse_link_to_others(child, folder, builtins);
      leave_earlier_groups(std::span(list).first(earlier), child);
      if (replace_earlier(std::span(list).first(earlier), child, request.is_graded)) continue;
      if (child.hand_in) list.push_back(child);
      if (!child.hand_in) add_once(list, child);
    }
    std::erase_if(list, [](const Candidate& each) {
      return each.hand_in && each.senders.empty() && each.name.empty();
    });
  }
  const std::size_t senders = list.size();
  for (const std::string& word : request.entries) {
    for (const Candidate& candidate : resolve(word, builtins, request.functions)) {
      const std::size_t earlier = request.is_graded ? list.size() : senders;
      if (!replace_earlier(std::span(list).first(earlier), candidate, request.is_graded))
        add_once(list, candidate);
    }
  }
  tell_namesakes_apart(list);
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
    std::vector<Candidate> found = resolve(*request.reference, builtins, request.functions);
    if (found.size() != 1) throw UsageError("--reference takes one entry, not a folder of several");
    found.front().only_reference = true;
    const auto listed = std::ranges::find_if(list, [&](const Candidate& each) {
      return !found.front().named && !each.is_unpacked && same_file(each, found.front());
    });
    at = listed != list.end() ? listed - list.begin() : add_once(list, found.front());
  }
  make_names_unique(list);
  entries.reference = list[at].name;
  return entries;
}

}  // namespace pb
