// NAME_ID_assignsubmission_PLUGIN is a folder, or else the start of a file's name.

#include <algorithm>

#include "intake/layouts.hpp"
#include "support/text.hpp"

namespace pb {

std::vector<Delivery> take_moodle(Children& children) {
  constexpr std::string_view mark = "_assignsubmission_";
  std::map<std::string, Delivery> by_owner;
  std::erase_if(children, [&](const std::filesystem::path& child) {
    const std::string whole = child.filename();
    const std::size_t at = whole.find(mark);
    if (at == std::string::npos) return false;
    const std::string owner = whole.substr(0, at);
    // Those who are in no group share one that has no number.
    const std::size_t bar = owner.rfind('_');
    const bool has_id = bar != std::string::npos && is_digits(owner.substr(bar + 1));
    Delivery& delivery = by_owner[owner];
    delivery.name = replaced(owner.substr(0, has_id ? bar : owner.size()), "_", " ");
    delivery.hand_in = {.system = course_system::moodle,
                        .id = has_id ? owner.substr(bar + 1) : "",
                        .return_prefix = owner + "_assignsubmission_file_"};

    const std::string rest = whole.substr(at + mark.size());
    const std::size_t end = std::min(rest.find('_'), rest.size());
    const std::string plugin = rest.substr(0, end);
    const std::string name = rest.substr(std::min(end + 1, rest.size()));
    delivery.files[plugin == "file" ? std::filesystem::path(name)
                                    : std::filesystem::path(plugin) / name] = child;
    return true;
  });

  std::vector<Delivery> deliveries;
  deliveries.reserve(by_owner.size());
  for (auto& [owner, delivery] : by_owner) deliveries.push_back(std::move(delivery));
  // Under blind marking everyone is called Participant, in the site's language.
  const bool is_blind =
      !deliveries.empty() &&
      (deliveries[0].name == "Participant" ||
       (deliveries.size() > 1 && deliveries[0].name.find(' ') == std::string::npos)) &&
      std::ranges::count(deliveries, deliveries[0].name, &Delivery::name) == std::ssize(deliveries);
  for (Delivery& each : deliveries) {
    each.senders = {{is_blind ? "" : each.name, {each.hand_in->id}}};
    if (is_blind) each.name += " " + each.hand_in->id;
  }
  return deliveries;
}

}  // namespace pb
