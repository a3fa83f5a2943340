// The tables and failures are markup, so the page reads without scripts. The scripts add sorting,
// charts and the player. Mustache escapes every value but the assets and the page's data.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mustache.hpp>
#include <set>

#include "record/pairing.hpp"
#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/entry_facts.hpp"
#include "report/html_data.hpp"
#include "report/renderers.hpp"
#include "report/run_facts.hpp"
#include "report/season.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

#include "page_assets.inc"

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;
using List = kainjow::mustache::list;

List texts(const std::vector<std::string>& lines) {
  List list;
  for (const std::string& line : lines) list.emplace_back(printable(line));
  return list;
}

// Whole decades around all of a board's times.
class LogAxis {
 public:
  explicit LogAxis(const Board& board) {
    for (const EntryResult& entry : board.entries) {
      if (entry.ns_per_case.value_or(0) <= 0) continue;
      const Interval span = span_of(entry);
      low_ = std::min(low_, std::floor(std::log10(span.low)));
      high_ = std::max(high_, std::floor(std::log10(span.high)) + 1);
    }
  }

  [[nodiscard]] bool exists() const { return low_ < high_; }

  [[nodiscard]] List ticks() const {
    List ticks;
    const int decades = exists() ? static_cast<int>(high_ - low_) : -1;
    for (int decade = 0; decade <= decades; decade += (decades + 3) / 4) {
      const double ns = std::pow(10, low_ + decade);
      std::string label = format_time(Nanoseconds(ns));
      if (const std::size_t point = label.find('.'); point != std::string::npos && ns >= 1) {
        label.erase(point, label.find(' ') - point);
      }
      ticks.emplace_back(Object{{"at", percent(ns)}, {"label", label}});
    }
    return ticks;
  }

  [[nodiscard]] std::string decade_percent() const {
    return fmt::format("{:.3f}", exists() ? 100 / (high_ - low_) : 100);
  }

  [[nodiscard]] Data mark(const EntryResult& entry) const {
    if (entry.ns_per_case.value_or(0) <= 0) return false;
    const Interval span = span_of(entry);
    return Object{{"at", percent(*entry.ns_per_case)},
                  {"from", percent(span.low)},
                  {"to", percent(span.high)}};
  }

 private:
  static Interval span_of(const EntryResult& entry) {
    const double ns = *entry.ns_per_case;
    if (!entry.ns_interval || entry.ns_interval->low <= 0) return {ns, ns};
    return {std::min(ns, entry.ns_interval->low), std::max(ns, entry.ns_interval->high)};
  }

  [[nodiscard]] std::string percent(double ns) const {
    return fmt::format("{:.2f}", 100 * (std::log10(ns) - low_) / (high_ - low_));
  }

  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

// The page gives the other columns a shape of their own.
bool is_plain(const Column& column) {
  return column.role == Column::Role::other || column.role == Column::Role::change;
}

std::string cell_of(const std::vector<Column>& columns, Column::Role role, std::size_t row) {
  const auto column = std::ranges::find(columns, role, &Column::role);
  return column == columns.end() ? "" : column->cells[row];
}

std::string sort_key(std::optional<double> key) { return key ? fmt::format("{:.9g}", *key) : ""; }

// A part of a link's fragment. Links go by names, so they hold when boards or entries are added.
std::string link_word(std::string_view name) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
  std::string word;
  for (const char c : name) {
    word += plain.find(c) != std::string_view::npos
                ? std::string(1, c)
                : fmt::format("_{:02x}", static_cast<unsigned char>(c));
  }
  return word;
}

std::string mood_of_change(const EntryResult& entry) {
  const std::string change = change_of(entry);
  if (change == "broke" || change.starts_with('+')) return "worse";
  return change == "fixed" || change.starts_with('-') ? "better" : "level";
}

Data sheet_of(const std::vector<std::pair<std::string, std::string>>& facts) {
  if (facts.empty()) return false;
  List fields;
  for (const auto& [label, value] : facts)
    fields.emplace_back(Object{{"label", label}, {"value", printable(value)}});
  return Object{{"fields", fields}};
}

Data row_of(const Board& board, const std::vector<Column>& columns, const LogAxis& axis,
            std::size_t row) {
  const EntryResult& entry = board.entries[row];
  List cells;
  for (const Column& column : columns) {
    if (!is_plain(column)) continue;
    cells.emplace_back(
        Object{{"text", column.cells[row]},
               {"key", sort_key(column.keys[row])},
               {"mood", column.role == Column::Role::change ? mood_of_change(entry) : ""}});
  }
  const bool has_author = entry.author && !entry.builtin;
  const std::string standing = standing_in(board.award, entry.name);
  return Object{
      {"row", std::to_string(row)},
      {"link", link_word(entry.name)},
      {"place", place_of(entry)},
      {"place_key", entry.rank ? std::to_string(row) : ""},
      {"first", entry.rank && entry.rank->best == 1},
      {"name", printable(entry.name)},
      {"author", has_author ? Data(printable(*entry.author)) : Data(false)},
      {"builtin", entry.builtin},
      {"standing", standing.empty() ? Data(false) : Data(standing)},
      {"measure", cell_of(columns, Column::Role::measure, row)},
      {"measure_key", sort_key(board.score ? entry.score : entry.ns_per_case)},
      {"interval", cell_of(columns, Column::Role::interval, row)},
      {"mark", axis.mark(entry)},
      {"cells", cells},
      {"verdict", std::string(to_string(entry.verdict))},
      {"failed", is_failure(entry.verdict)},
      {"facts", is_failure(entry.verdict) ? Data(false) : sheet_of(entry_facts(board, entry))},
      {"notes", texts(entry.notes)}};
}

Data failure_of(const EntryResult& entry, std::size_t row, bool open) {
  List fields;
  for (const auto& [label, value] : failure_fields(entry)) {
    fields.emplace_back(Object{{"label", label}, {"value", printable_lines(value)}});
  }
  return Object{{"row", std::to_string(row)},
                {"link", link_word(entry.name)},
                {"name", printable(entry.name)},
                {"verdict", std::string(to_string(entry.verdict))},
                {"detail", printable(shortened(entry.detail, 160))},
                {"open", open},
                {"fields", fields}};
}

Data families_of(const Board& board) {
  const std::vector<Column> columns = family_columns(board);
  if (columns.empty()) return false;
  List titles;
  std::vector<List> cells(board.entries.size());
  for (const Column& column : std::span(columns).subspan(1)) {
    titles.emplace_back(printable(column.title));
    double least = HUGE_VAL;
    for (const std::optional<double> key : column.keys)
      least = std::min(least, key.value_or(least));
    for (std::size_t row = 0; row < cells.size(); ++row) {
      cells[row].emplace_back(Object{{"text", column.cells[row]},
                                     {"key", sort_key(column.keys[row])},
                                     {"least", column.keys[row] == least}});
    }
  }
  List rows;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (board.entries[row].family_ns.empty()) continue;
    rows.emplace_back(Object{{"row", std::to_string(row)},
                             {"name", printable(board.entries[row].name)},
                             {"cells", cells[row]}});
  }
  return Object{{"titles", titles}, {"rows", rows}};
}

std::string leader_of(const Board& board) {
  const auto leaders = static_cast<std::size_t>(std::ranges::count_if(
      board.entries, [](const EntryResult& e) { return e.rank && e.rank->best == 1; }));
  if (leaders == 0) return board.rounds == 0 ? "Checked, not timed" : "No entry was ranked";
  const std::string name = printable(board.entries.front().name);
  return leaders == 1 ? name : fmt::format("{} and {}", name, counted(leaders - 1, "other"));
}

// How far a sole leader is ahead.
Data margin_of(const Board& board) {
  if (board.entries.size() < 2 || board.entries[0].rank != Rank{1, 1} || !board.entries[1].rank)
    return false;
  const std::optional<double> ratio =
      relative_cost(board.entries[1], board.entries[0], board.score);
  if (!ratio) return false;
  const std::string next = printable(shortened(board.entries[1].name, 60));
  if (board.score)
    return fmt::format("{} has {}", next, score_text(*board.entries[1].score, *board.score));
  return fmt::format("{} times as fast as {}", format_number(*ratio), next);
}

std::string best_of(const Board& board) {
  if (board.entries.empty()) return "";
  const EntryResult& best = board.entries.front();
  if (board.score)
    return fmt::format("{} {}", printable(shortened(board.score->label, 40)),
                       score_text(best.score.value_or(0), *board.score));
  return format_time(Nanoseconds(best.ns_per_case.value_or(0))) + " a case";
}

Data award_of(const std::optional<Announcement>& announcement) {
  if (!announcement) return false;
  return Object{{"headline", printable(announcement->headline)},
                {"reason", printable(announcement->reason)},
                {"mentions", printable(announcement->mentions)}};
}

Data board_of(const Record& record, const Board& board, std::size_t number, const std::string& id) {
  constexpr std::size_t failures_open = 4;
  const std::vector<Column> columns = leaderboard_columns(board);
  const LogAxis axis(board);
  List titles;
  std::string measure_title;
  List rows;
  List failures;
  std::vector<std::string> warnings;
  std::vector<std::string> regressions;
  for (const Column& column : columns) {
    if (is_plain(column)) titles.emplace_back(column.title);
    if (column.role == Column::Role::measure) measure_title = column.title;
  }
  for (const Warning& warning : board.warnings) warnings.push_back(warning.message);
  for (const EntryResult& entry : board.entries) {
    if (is_failure(entry.verdict))
      failures.push_back(failure_of(entry, rows.size(), failures.size() < failures_open));
    if (entry.change && entry.change->regression)
      regressions.push_back(entry.name + " " + regression_of(board, entry));
    rows.push_back(row_of(board, columns, axis, rows.size()));
  }
  const auto passed = static_cast<std::size_t>(
      std::ranges::count(board.entries, Verdict::pass, &EntryResult::verdict));
  return Object{
      {"board", std::to_string(number)},
      {"id", id},
      {"challenge", printable(board.challenge)},
      {"suite", printable(board.suite)},
      {"method", printable(method_of(board))},
      {"leader", leader_of(board)},
      {"margin", margin_of(board)},
      {"board_award", award_of(announcement_of(record, board))},
      {"best", best_of(board)},
      {"passed", format_count(passed)},
      {"failed_count", failures.empty() ? Data(false) : Data(format_count(failures.size()))},
      {"warnings", texts(warnings)},
      {"regressions", texts(regressions)},
      {"timed", axis.exists()},
      {"measure_title", measure_title},
      {"scored", board.score.has_value()},
      {"ticks", axis.ticks()},
      {"decade", axis.decade_percent()},
      {"titles", titles},
      {"rows", rows},
      {"footnotes", texts(footnotes_of(board))},
      {"families", families_of(board)},
      {"failures", failures}};
}

Data table_of(const std::string& label, const std::vector<Column>& columns) {
  List titles;
  std::vector<List> cells(columns.front().cells.size());
  for (const Column& column : columns) {
    const bool is_name = column.role == Column::Role::entry;
    const char* kind = column.role == Column::Role::place ? "place"
                       : is_name                          ? "names"
                       : column.numeric                   ? "number"
                                                          : "";
    titles.emplace_back(Object{{"text", printable(column.title)}, {"kind", kind}});
    for (std::size_t row = 0; row < cells.size(); ++row)
      cells[row].emplace_back(
          Object{{"text", printable(column.cells[row])}, {"kind", kind}, {"is_name", is_name}});
  }
  List rows;
  for (const List& row : cells) rows.emplace_back(Object{{"cells", row}});
  return Object{{"label", printable(label)}, {"titles", titles}, {"rows", rows}};
}

std::string filled(std::string_view text, const Data& data) {
  kainjow::mustache::mustache page{std::string(text)};
  if (!page.is_valid())
    throw std::logic_error("a page's template is broken: " + page.error_message());
  return page.render(data);
}

}  // namespace

std::string_view page_style() { return page_css; }

std::string season_html(const Season& season, const SiteParts& parts) {
  List contests;
  for (std::size_t i = season.contests.size(); i-- > 0;) {
    const Record& record = season.contests[i];
    List boards;
    for (const Board& board : record.boards)
      boards.push_back(table_of(title_of(board), leaderboard_columns(board)));
    const std::optional<Award>& award = record.contest->award;
    contests.emplace_back(
        Object{{"title", printable(title_of(record))},
               {"date", printable(record.started.substr(0, 10))},
               {"winner", award && award->winner ? Data(printable(*award->winner)) : Data(false)},
               {"link", i < season.links.size() ? Data(season.links[i]) : Data(false)},
               {"boards", boards}});
  }
  return filled(
      season_mustache,
      Object{{"style", std::string(page_css)},
             {"script", std::string(theme_js)},
             {"menu", parts.menu},
             {"table", kainjow::mustache::partial([] { return std::string(table_mustache); })},
             {"standings", table_of("Season standings", season_columns(season))},
             {"rule", season_rule(season)},
             {"version", printable(season.contests.back().version)},
             {"contests", contests}});
}

std::string to_html(const Record& record, std::span<const Record> earlier) {
  SiteParts parts{.shows_command = true};
  for (const Board& board : record.boards) parts.trends.push_back(trend_of(board, record, earlier));
  return to_site_html(record, parts);
}

std::string to_site_html(const Record& record, const SiteParts& parts) {
  List boards;
  std::multiset<std::string> ids;
  for (const Board& board : record.boards) {
    std::string id = *ids.insert(link_word(board.challenge) + "/" + link_word(board.suite));
    // A board from an older record can have the same names, on another clock.
    if (const std::size_t count = ids.count(id); count > 1) id += fmt::format("~{}", count);
    boards.push_back(board_of(record, board, boards.size(), id));
  }
  std::string script;
  for (const std::string_view part : {theme_js, pictures_js, charts_js, tables_js, main_js})
    script += part;

  Data data;
  data.set("title", printable(title_of(record)));
  // A site says for itself why there is no winner yet.
  const bool is_running = !parts.notice.empty() && !record.contest->award;
  data.set("award", is_running ? Data(false) : award_of(announcement_of(record)));
  data.set("style", std::string(page_css));
  data.set("script", script + parts.script);
  data.set("is_live", !parts.script.empty());
  data.set("menu", parts.menu);
  data.set("notice", parts.notice.empty() ? Data(false) : Data(parts.notice));
  data.set("data", page_data(record, parts.trends));
  data.set("started", printable(record.started));
  data.set("version", printable(record.version));
  data.set("conditions", texts(conditions_of(record)));
  data.set("repeat", sheet_of(run_facts(record, parts.shows_command)));
  data.set("boards", boards);
  return filled(page_mustache, data);
}

}  // namespace pb
