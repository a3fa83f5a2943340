#include "report/html_data.hpp"

#include <nlohmann/json.hpp>

#include "record/json.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Json = nlohmann::ordered_json;

void make_printable(std::optional<Picture>& picture) {
  if (!picture) return;
  for (Frame& frame : picture->frames) {
    frame.caption = printable(frame.caption);
    for (std::string& label : frame.labels) label = printable(label);
  }
}

// The page's text is in its markup already.
Record drawable_part(const Record& record) {
  Record part;
  for (const Board& board : record.boards) {
    Board& drawn = part.boards.emplace_back();
    for (const FigureLabel& figure : board.figures)
      drawn.figures.push_back({figure.key, printable(figure.label)});
    if (board.score) drawn.score = {printable(board.score->label), "", board.score->better};
    for (const EntryResult& entry : board.entries) {
      EntryResult kept{.name = printable(entry.name),
                       .builtin = entry.builtin,
                       .verdict = entry.verdict,
                       .score = entry.score,
                       .ns_per_case = entry.ns_per_case,
                       .ns_interval = entry.ns_interval,
                       .figures = entry.figures,
                       .code_bytes = entry.code_bytes};
      kept.showcase = entry.failure ? entry.failure->picture : entry.showcase;
      make_printable(kept.showcase);
      if (!entry.failure) {
        kept.showcase_case = printable(entry.showcase_case);
        kept.showcase_result = printable(entry.showcase_result);
      }
      drawn.entries.push_back(std::move(kept));
    }
  }
  return part;
}

Json trend_json(const std::optional<Trend>& trend) {
  if (!trend) return nullptr;
  Json json{{"title", trend->title},
            {"anchor", trend->anchor ? Json(printable(*trend->anchor)) : Json()},
            {"values", Json::array()}};
  for (const std::string& started : trend->started) json["started"].push_back(printable(started));
  for (const auto& series : trend->values) {
    Json& row = json["values"].emplace_back();
    for (const std::optional<double> value : series) row.push_back(value ? Json(*value) : Json());
  }
  return json;
}

}  // namespace

std::string page_data(const Record& record, std::span<const std::optional<Trend>> trends) {
  Json all = Json::array();
  for (const std::optional<Trend>& trend : trends) all.push_back(trend_json(trend));
  const std::string json = R"({"record":)" + to_json(drawable_part(record), Spacing::none) +
                           R"(,"trends":)" + all.dump() + "}";

  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) {
    if (c == '<') {
      safe += "\\u003c";
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace pb
