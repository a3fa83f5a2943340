// ASSIGNMENT_USER_attempt_TIME_FILE, beside a receipt ASSIGNMENT_USER_attempt_TIME.txt.

#include <fmt/format.h>

#include <algorithm>

#include "intake/layouts.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

struct BlackboardAttempt {
  std::optional<fs::path> receipt;
  std::map<fs::path, std::string> names;  // of its files, as far as their own names tell
};

// 2027-01-04-18-30-00.
bool is_attempt_time(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '-');
  return text.size() == 19 && parts.size() == 6 && std::ranges::all_of(parts, is_digits);
}

// The first of each is Blackboard's own. A student's comment, further down, could imitate it.
void read_receipt(BlackboardAttempt& attempt, Delivery& delivery) {
  const std::string text =
      as_utf8(*attempt.receipt, read_file(*attempt.receipt, largest_text_file));
  std::map<std::string, std::string> fields;
  std::string original;
  for (const std::string_view line : words_of(text, "\r\n")) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string_view::npos) continue;
    const std::string key = replaced(trimmed(line.substr(0, colon)), "\ufeff", "");
    const std::string value(trimmed(line.substr(colon + 2)));
    fields.try_emplace(key, value);
    if (key == "Original filename") original = fs::path(replaced(value, "\\", "/")).filename();
    const auto named = attempt.names.find(attempt.receipt->parent_path() / value);
    if (key == "Filename" && named != attempt.names.end() && !original.empty() &&
        original[0] != '.')
      named->second = original;
  }

  const std::string& who = fields["Name"];
  const std::size_t bracket = who.ends_with(')') ? who.rfind(" (") : std::string::npos;
  if (!who.empty()) delivery.name = delivery.senders[0].name = who.substr(0, bracket);
  if (bracket != std::string::npos)
    delivery.hand_in->id = who.substr(bracket + 2, who.size() - bracket - 3);
  const std::string& date = fields["Date Submitted"];
  const std::string zone = date.substr(date.rfind(' ') + 1);
  if (zone.size() > 2 && zone[0] >= 'A' && zone[0] <= 'Z') delivery.hand_in->sent += " " + zone;
}

}  // namespace

std::vector<Delivery> take_blackboard(Children& children) {
  constexpr std::string_view mark = "_attempt_";
  std::map<std::string, std::map<std::string, BlackboardAttempt>> by_owner;
  std::erase_if(children, [&](const fs::path& child) {
    const std::string whole = child.filename();
    const std::size_t at = whole.find(mark);
    if (at == std::string::npos) return false;
    const std::string time = whole.substr(at + mark.size(), 19);
    const std::string rest = whole.substr(at + mark.size() + time.size());
    if (!is_attempt_time(time) || (rest != ".txt" && !rest.starts_with('_'))) return false;
    BlackboardAttempt& attempt = by_owner[whole.substr(0, at)][time];
    if (rest == ".txt") attempt.receipt = child;
    if (rest != ".txt") attempt.names[child] = rest.substr(1);
    return true;
  });

  std::vector<std::string> owners;
  owners.reserve(by_owner.size());
  for (const auto& [owner, attempts] : by_owner) owners.push_back(owner);
  const std::size_t assignment = shared_start(owners, '_');
  std::vector<Delivery> deliveries;
  for (auto& [owner, attempts] : by_owner) {
    auto& [time, latest] = *attempts.rbegin();
    Delivery& delivery =
        deliveries.emplace_back(Delivery{.name = owner.substr(assignment), .senders = {{}}});
    delivery.hand_in = {.system = course_system::blackboard,
                        .id = delivery.name,
                        .sent = time.substr(0, 10) + " " + replaced(time.substr(11), "-", ":")};
    if (latest.receipt) read_receipt(latest, delivery);
    delivery.senders[0].ids = {delivery.hand_in->id};
    for (const auto& [path, name] : latest.names) delivery.files[name] = path;
    if (delivery.files.empty()) delivery.files["receipt.txt"] = *latest.receipt;
  }
  return deliveries;
}

}  // namespace pb
