// An export has a folder for each key of submission_metadata.yml. An autograder has one submission,
// beside submission_metadata.json.

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "intake/layouts.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

std::string metadata_in(const fs::path& file) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  return as_utf8(file.filename(), read_file(file, most_bytes));
}

Delivery delivery_from(std::vector<Sender> senders, std::string sent, const fs::path& folder) {
  std::vector<std::string> names;
  std::vector<std::string> ids;
  for (Sender& sender : senders) {
    std::erase(sender.ids, "");
    if (!sender.ids.empty()) ids.push_back(sender.ids.front());
    if (!sender.name.empty()) names.push_back(sender.name);
  }
  return {.name = names.empty() ? folder.filename().string() : joined(names, " & "),
          .hand_in = HandIn{course_system::gradescope, joined(ids, " & "), std::move(sent)},
          .senders = std::move(senders),
          .files = {{"", folder}}};
}

std::vector<Delivery> take_export(const fs::path& file, Children& children) {
  // Ruby writes its symbols with a colon in front.
  const auto field = [](const YAML::Node& holder, const std::string& key) {
    return holder[":" + key] ? holder[":" + key] : holder[key];
  };
  const auto text = [&](const YAML::Node& holder, const std::string& key) {
    const YAML::Node node = field(holder, key);
    return node && node.IsScalar() ? node.Scalar() : "";
  };
  const YAML::Node all = YAML::Load(metadata_in(file));
  if (!all.IsMap()) throw YAML::Exception(YAML::Mark::null_mark(), "it lists no submissions");
  std::vector<Delivery> deliveries;
  for (const auto& each : all) {
    const fs::path folder = file.parent_path() / fs::path(each.first.Scalar()).filename();
    std::vector<Sender> senders;
    for (const YAML::Node& who : field(each.second, "submitters"))
      senders.push_back({text(who, "name"), {text(who, "sid"), text(who, "email")}});
    deliveries.push_back(
        delivery_from(std::move(senders), text(each.second, "created_at"), folder));
    if (std::erase(children, folder) == 0) deliveries.back().files.clear();
  }
  return deliveries;
}

Delivery autograders_delivery(const fs::path& file) {
  using Json = nlohmann::json;
  const auto text = [](const Json& holder, const char* pointer) {
    const Json value = holder.value(Json::json_pointer(pointer), Json());
    return value.is_string() ? value.get<std::string>() : "";
  };
  const Json all = Json::parse(metadata_in(file));
  std::vector<Sender> senders;
  std::string deadline;
  for (const Json& who : all.value("users", Json::array())) {
    senders.push_back({text(who, "/name"), {text(who, "/sid"), text(who, "/email")}});
    const std::string due = text(who, "/assignment/due_date");
    deadline = std::max(deadline, due.empty() ? text(all, "/assignment/due_date") : due);
  }
  Delivery delivery = delivery_from(std::move(senders), text(all, "/created_at"),
                                    file.parent_path() / "submission");
  if (!deadline.empty()) delivery.own_deadline = deadline;
  return delivery;
}

}  // namespace

std::vector<Delivery> take_gradescope(Children& children) {
  const auto found = std::ranges::find_if(children, [](const fs::path& child) {
    return child.filename() == "submission_metadata.yml" ||
           child.filename() == "submission_metadata.json";
  });
  if (found == children.end()) return {};
  const fs::path file = *found;
  children.erase(found);
  try {
    if (file.extension() == ".yml") return take_export(file, children);
    children.clear();
    return {autograders_delivery(file)};
  } catch (const std::exception& error) {
    throw UsageError(
        fmt::format("Gradescope's {} is damaged: {}", file.filename().string(), error.what()));
  }
}

}  // namespace pb
