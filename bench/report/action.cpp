#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "record/pairing.hpp"
#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/renderers.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace pb {
namespace {

// That action pastes names between backticks in a Markdown table, and into a script file.
std::string inert(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    result += c == '`' || c == '|' || c == '<' ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return result;
}

}  // namespace

std::string to_action(const Record& record) {
  UniqueNames names;
  auto list = nlohmann::ordered_json::array();
  for (const Board& board : record.boards) {
    const std::optional<Award> award = award_of(record, board);
    for (const EntryResult& entry : board.entries) {
      if (entry.verdict != Verdict::pass || !entry.ns_per_case) continue;
      nlohmann::ordered_json item{{"name", names.claim(inert(series_name(board, entry)))},
                                  {"unit", "ns/case"},
                                  {"value", *entry.ns_per_case}};
      if (board.score && entry.score) {
        // One file has one direction, and in this one smaller is better.
        item["unit"] =
            (board.score->better == Better::higher ? "1 / " : "") + inert(label_of(*board.score));
        item["value"] = cost_of(*entry.score, *board.score);
      } else if (entry.ns_interval) {
        item["range"] =
            fmt::format("± {:.2f}", (entry.ns_interval->high - entry.ns_interval->low) / 2);
      }
      const std::string standing = standing_in(award, entry.name);
      item["extra"] =
          fmt::format("{}, {}{}", entry.rank ? "place " + place_of(entry) : "no place",
                      counted(entry.samples.size(), "round"),
                      standing.empty() ? ""
                                       : fmt::format("; {}, decided by {}", standing,
                                                     inert(award->decided_by.value_or(""))));
      list.push_back(std::move(item));
    }
  }
  return list.dump(2) + "\n";
}

}  // namespace pb
