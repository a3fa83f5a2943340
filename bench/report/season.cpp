#include "report/season.hpp"

#include <fmt/format.h>

#include "report/csv_cells.hpp"
#include "report/grades.hpp"
#include "report/text_table.hpp"
#include "support/text.hpp"

namespace pb {

std::vector<Column> season_columns(const Season& season) {
  std::vector<Column> columns{{"Place", true, Column::Role::place},
                              {"Contestant", false, Column::Role::entry},
                              {"Points", true}};
  const std::size_t first_contest = columns.size();
  for (const Record& contest : season.contests)
    columns.push_back({printable(shortened(title_of(contest), 60)), true});
  for (const SeasonRow& row : season.rows) {
    columns[0].cells.push_back(std::to_string(row.place));
    columns[1].cells.push_back(printable(row.name));
    columns[2].cells.push_back(points_text(row.total));
    for (std::size_t i = 0; i < row.points.size(); ++i)
      columns[first_contest + i].cells.push_back(row.points[i] ? points_text(*row.points[i]) : "");
  }
  return columns;
}

std::string season_rule(const Season& season) {
  std::vector<std::string> points;
  for (const double each : season.points) points.push_back(points_text(each));
  return fmt::format(
      "Starting from first place, the places earn {} points. Every later place earns {}. "
      "Contestants who tie share the points for their places. An entry that fails earns none.",
      joined(points, ", "), points.back());
}

std::string season_csv(const Season& season) {
  const std::vector<Column> columns = season_columns(season);
  std::vector<std::string> lines(season.rows.size() + 1);
  for (const Column& column : columns) {
    const char* end = &column == &columns.back() ? "\r\n" : ",";
    lines[0] += text_cell(column.title) + end;
    for (std::size_t i = 0; i < column.cells.size(); ++i)
      lines[i + 1] += (column.numeric ? column.cells[i] : text_cell(column.cells[i])) + end;
  }
  return "\ufeff" + joined(lines, "");
}

std::string season_text(const Season& season) {
  std::string text =
      fmt::format("Season standings, after {}\n\n", counted(season.contests.size(), "contest"));
  for (const std::vector<std::string>& row : aligned_rows(season_columns(season)))
    text += loggable(joined(row, "  ")) + "\n";
  return fmt::format("{}\n{}\n", text, season_rule(season));
}

}  // namespace pb
