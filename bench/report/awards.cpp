#include "report/awards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/history.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

Announcement announce(const Award& award, const Board& board, std::string_view scope) {
  if (!award.winner) return {fmt::format("No winner{}", scope), award.reason};
  const EntryResult* entry = board.entry_named(*award.winner);
  const bool has_author = entry != nullptr && entry->author && entry->author != entry->name;
  const std::string mentions = shortened(joined(award.honourable_mentions, ", "), 2000);
  return {fmt::format("Winner{}: {}{}, decided by {}", scope, shortened(*award.winner, 200),
                      has_author ? " (" + shortened(*entry->author, 200) + ")" : "",
                      award.decided_by.value_or("")),
          award.reason, mentions.empty() ? "" : "Honourable mention: " + mentions + "."};
}

}  // namespace

std::optional<Announcement> announcement_of(const Record& record) {
  if (!record.contest || record.boards.empty()) return std::nullopt;
  if (record.contest->award) return announce(*record.contest->award, record.boards.front(), "");
  return Announcement{
      "No winner yet",
      record.shard
          ? "This is only one shard. Run `bench merge` on all the shards to find the winner."
          : "The run stopped before its last board was finished."};
}

std::optional<Announcement> announcement_of(const Record& record, const Board& board) {
  const bool is_earlier = is_carried_over(board);
  if (!board.award ||
      (!is_earlier && std::ranges::count(record.boards, false, is_carried_over) == 1)) {
    return std::nullopt;
  }
  return announce(*board.award, board,
                  fmt::format(" of {} / {}{}", board.challenge, board.suite,
                              is_earlier ? " in an earlier contest" : ""));
}

std::string standing_in(const std::optional<Award>& award, const std::string& name) {
  if (!award) return "";
  if (award->winner == name) return "winner";
  return std::ranges::count(award->honourable_mentions, name) > 0 ? "honourable mention" : "";
}

std::optional<Award> award_of(const Record& record) {
  return record.contest ? record.contest->award : std::nullopt;
}

std::optional<Award> award_of(const Record& record, const Board& board) {
  return is_carried_over(board) ? std::nullopt : award_of(record);
}

std::string lateness_of(const EntryResult& entry) {
  constexpr std::array<std::pair<std::uint64_t, const char*>, 4> units{
      {{86'400, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}}};
  if (entry.contestant && entry.contestant->marked_late) return "an unknown time";
  std::uint64_t left = entry.contestant ? entry.contestant->late_s : 0;
  std::vector<std::string> parts;
  for (const auto& [seconds, name] : units) {
    const bool is_second = !parts.empty();
    if (left >= seconds) parts.push_back(fmt::format("{} {}", left / seconds, name));
    left %= seconds;
    if (is_second) break;
  }
  return joined(parts, " ");
}

}  // namespace pb
