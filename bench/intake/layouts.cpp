#include "intake/layouts.hpp"

#include <algorithm>

namespace pb {

std::size_t shared_start(std::span<const std::string> names, char separator) {
  if (names.empty()) return 0;
  std::string_view shared = names.front();
  for (const std::string& name : names)
    shared = shared.substr(0, std::ranges::mismatch(shared, name).in1 - shared.begin());
  return shared.rfind(separator) + 1;
}

// ASSIGNMENT-USER. A commit's date is the student's own word, so it is not taken for a postmark.
std::vector<Delivery> take_clones(Children& children) {
  Children clones;
  std::vector<std::string> names;
  for (const std::filesystem::path& child : children) {
    if (std::error_code error; !exists(child / ".git", error)) continue;
    clones.push_back(child);
    names.push_back(child.filename());
  }
  if (2 * clones.size() < children.size()) return {};
  const std::size_t assignment = clones.size() > 1 ? shared_start(names, '-') : 0;
  std::vector<Delivery> deliveries;
  for (std::size_t i = 0; i < clones.size(); ++i) {
    const std::string user = names[i].substr(assignment);
    // Either name may have hyphens of its own, so the roster says where the one ends.
    Sender sender{"", {user, names[i]}};
    for (std::size_t at = 0;
         (at = names[i].find('-', at) + 1) != 0 && (at < assignment || clones.size() == 1);)
      sender.ids.push_back(names[i].substr(at));
    deliveries.push_back({.name = user,
                          .hand_in = HandIn{course_system::git, user},
                          .senders = {sender},
                          .files = {{"", clones[i]}}});
    std::erase(children, clones[i]);
  }
  return deliveries;
}

}  // namespace pb
