#include "contest/season.hpp"

#include <fmt/format.h>

#include <cmath>

#include "intake/person_name.hpp"
#include "judge/ranking/rank_board.hpp"
#include "report/privacy.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Built-ins take no points away. The contest's own tie-breaks settle only its first place.
std::map<std::string, double> points_on(Board board, std::span<const double> table) {
  std::erase_if(board.entries, [](const EntryResult& entry) { return !entry.contestant; });
  rank_board(board);
  const std::optional<std::string> winner = board.award ? board.award->winner : std::nullopt;
  std::map<std::string, double> points;
  for (const EntryResult& entry : board.entries) {
    double& own = points[entry.name];
    if (!entry.rank) continue;
    const std::size_t best =
        entry.name == winner ? 1 : std::max<std::size_t>(entry.rank->best, winner ? 2 : 1);
    const std::size_t worst =
        entry.name == winner ? 1 : std::max<std::size_t>(entry.rank->worst, best);
    for (std::size_t place = best; place <= worst; ++place)
      own += table[std::min(place, table.size()) - 1] / static_cast<double>(worst - best + 1);
  }
  return points;
}

std::vector<Record> latest_of_each(std::vector<Record> records) {
  std::ranges::stable_sort(records, {}, &Record::started);
  std::vector<Record> contests;
  for (Record& record : records) {
    if (!record.contest)
      throw UsageError(
          fmt::format("the record of {} is not from a contest, so it cannot be part of a season",
                      record.started));
    std::erase_if(contests,
                  [&](const Record& each) { return each.contest->title == record.contest->title; });
    redact(record);
    contests.push_back(for_rivals(std::move(record)));
  }
  for (const Record& each : contests) {
    if (!each.complete || each.shard || std::ranges::none_of(each.boards, &Board::rounds))
      throw UsageError(
          fmt::format("the record of {} is not a finished ranking: the run was interrupted, is one "
                      "shard, or timed nothing",
                      cited(each.contest->title)));
  }
  // A rerun does not move its contest, if that has a deadline.
  std::ranges::stable_sort(contests, {}, [](const Record& each) {
    return each.contest->deadline.value_or(each.started);
  });
  return contests;
}

// One person may be spelt in several ways from contest to contest, but not within one.
class SeasonTable {
 public:
  explicit SeasonTable(std::size_t contests) : contests_(contests) {}

  void add(std::size_t contest, const std::string& name, double points) {
    const PersonName person(name);
    std::vector<std::size_t>& alike = by_key_[person.key()];
    const auto is_free = [&](std::size_t row) {
      return !rows[row].points[contest] && person.is_same(PersonName(rows[row].name));
    };
    auto found = std::ranges::find_if(alike, [&](std::size_t row) {
      return rows[row].name == name && !rows[row].points[contest];
    });
    if (found == alike.end()) found = std::ranges::find_if(alike, is_free);
    if (found == alike.end()) {
      found = alike.insert(found, rows.size());
      rows.push_back({name, std::vector<std::optional<double>>(contests_)});
    }
    SeasonRow& row = rows[*found];
    row.points[contest] = std::round(100 * points) / 100;
    row.total = std::round(100 * (row.total + *row.points[contest])) / 100;
  }

  std::vector<SeasonRow> rows;

 private:
  std::size_t contests_;
  std::map<std::string, std::vector<std::size_t>> by_key_;
};

}  // namespace

std::vector<double> season_points(const std::optional<std::string>& text) {
  if (!text) return {25, 18, 15, 12, 10, 8, 6, 4, 2, 1};
  std::vector<double> points;
  for (const std::string_view word : words_of(*text, ",; "))
    points.push_back(parse_number<double>(word).value_or(-1));
  const auto is_sound = [](double each) { return each >= 0 && each <= 1e6; };
  if (points.empty() || !std::ranges::all_of(points, is_sound) ||
      !std::ranges::is_sorted(points, std::greater<>()))
    throw UsageError(
        "--points takes the points for each place from the first down, as in 10,6,4,1; not " +
        cited(*text));
  return points;
}

bool is_season(std::span<const Record> records) {
  return std::ranges::all_of(records,
                             [](const Record& each) { return each.contest.has_value(); }) &&
         std::ranges::any_of(records, [&](const Record& each) {
           return each.contest->title != records.front().contest->title;
         });
}

Season season_of(std::vector<Record> records, std::vector<double> points) {
  Season season{std::move(points), latest_of_each(std::move(records))};
  SeasonTable table(season.contests.size());
  for (std::size_t i = 0; i < season.contests.size(); ++i) {
    const std::vector<Board>& boards = season.contests[i].boards;
    std::map<std::string, double> means;
    for (const Board& board : boards) {
      for (const auto& [name, own] : points_on(board, season.points))
        means[name] += own / static_cast<double>(boards.size());
    }
    for (const auto& [name, mean] : means) table.add(i, name, mean);
  }
  season.rows = std::move(table.rows);
  std::ranges::sort(season.rows, {},
                    [](const SeasonRow& row) { return std::pair(-row.total, row.name); });
  for (std::size_t i = 0; i < season.rows.size(); ++i)
    season.rows[i].place = i > 0 && season.rows[i].total == season.rows[i - 1].total
                               ? season.rows[i - 1].place
                               : i + 1;
  return season;
}

}  // namespace pb
