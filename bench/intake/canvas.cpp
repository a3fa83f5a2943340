// NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_USER_ATTACHMENT_FILE. What was typed in, and a
// link, have no attachment's number.

#include <algorithm>
#include <set>

#include "intake/layouts.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

struct CanvasFile {
  std::filesystem::path path;
  std::string owner;  // empty if it is anonymous
  std::string user;
  std::uint64_t attachment = 0;
  bool is_late = false;
  std::string prefix;
  std::string name;
};

bool is_canvas_number(std::string_view text) { return is_digits(text) && !text.starts_with('0'); }

std::optional<CanvasFile> canvas_file(const std::filesystem::path& path) {
  const std::string whole = path.filename();
  const std::vector<std::string_view> parts = split(whole, '_');
  CanvasFile file{path};
  std::size_t at = 0;
  const auto take_late_mark = [&] {
    if (at >= parts.size() || lower_case(parts[at]) != "late") return;
    file.is_late = true;
    ++at;
  };
  if (whole.starts_with("LATE_")) take_late_mark();
  const std::string_view owner = parts[at++];
  take_late_mark();
  if (at + 2 > parts.size() || lower_case(owner) != owner) return std::nullopt;
  if (owner != "anon") file.owner = owner;
  file.user = parts[at++];
  if (owner != "anon" && !is_canvas_number(file.user)) return std::nullopt;
  if (at + 1 < parts.size() && is_canvas_number(parts[at])) {
    file.attachment = parse_number<std::uint64_t>(parts[at++]).value_or(0);
  } else if (parts[at] != "text.html" && parts[at] != "link.html") {
    return std::nullopt;
  }
  file.prefix = whole.substr(0, parts[at].data() - whole.data());
  file.name = whole.substr(file.prefix.size());
  return file;
}

// Someone's own names, such as ann_2027_1_solver.c, repeat numbers that Canvas would not.
bool are_from_canvas(std::span<const CanvasFile> files) {
  std::map<std::string, std::string> owners;
  std::set<std::uint64_t> attachments;
  return std::ranges::all_of(files, [&](const CanvasFile& file) {
    return owners.try_emplace(file.user, file.owner).first->second == file.owner &&
           (file.attachment == 0 || attachments.insert(file.attachment).second);
  });
}

}  // namespace

std::vector<Delivery> take_canvas(Children& children) {
  std::vector<CanvasFile> files;
  Children others;
  for (const std::filesystem::path& child : children) {
    std::error_code error;
    const auto file = is_directory(child, error) ? std::nullopt : canvas_file(child);
    if (file) files.push_back(*file);
    if (!file) others.push_back(child);
  }
  if (files.size() < others.size() || !are_from_canvas(files)) return {};
  children = std::move(others);

  // A later upload has a higher number, and takes the place of an earlier one of its name.
  std::ranges::sort(files, {}, &CanvasFile::attachment);
  std::map<std::string, Delivery> by_user;
  for (const CanvasFile& file : files) {
    Delivery& delivery = by_user[file.user];
    delivery.name = file.owner.empty() ? "Anonymous " + file.user : file.owner;
    delivery.senders = {{file.owner, {file.user}}};
    delivery.hand_in = {.system = course_system::canvas,
                        .id = file.user,
                        .marked_late = file.is_late,
                        .return_prefix = file.prefix};
    delivery.files[file.name] = file.path;
  }
  std::vector<Delivery> deliveries;
  deliveries.reserve(by_user.size());
  for (auto& [user, delivery] : by_user) deliveries.push_back(std::move(delivery));
  return deliveries;
}

}  // namespace pb
