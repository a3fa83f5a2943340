#include "contest/roster_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "contest/headings.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Cells = std::vector<std::string>;

class RosterReader {
 public:
  RosterReader(const TextFile& file, std::vector<std::string>& notes, std::optional<TimeZone> zone)
      : file_(file), lines_(file.whole_lines()), notes_(notes), zone_(std::move(zone)) {}

  Roster read() {
    find_headings();
    Roster roster{file_.name, system_};
    std::map<std::string, std::pair<std::size_t, Cells>> seen;
    while (at_ < lines_.size()) {
      const Line line = take_line();
      const Cells cells = cells_of(file_, line, delimiter_);
      const bool is_comment =
          line.text.starts_with("# ") || (line.text[0] == '#' && cells.size() == 1);
      if (is_comment || cells == heading_cells_ || std::ranges::all_of(cells, &std::string::empty))
        continue;
      RosterRow row = row_of(line, cells);
      // Canvas has rows for the points possible, for its settings and for a test student.
      if (system_ == course_system::canvas &&
          (row.ids.empty() || row.name == "Student, Test" || row.name == "Test Student"))
        continue;
      if (system_ == course_system::moodle && (row.ids.empty() || row.ids[0].empty())) continue;
      if (row.name.empty() && row.ids.empty()) file_.refuse(line, "this row has no name");
      if (row.name.empty() && system_.empty()) row.name = row.ids.front();
      const std::string who = row.ids.empty() ? row.name : row.ids.front();
      const auto [first, fresh] = seen.try_emplace(who, line.number, cells);
      if (!fresh && first->second.second != cells) {
        file_.refuse(line, fmt::format("{} is on line {} too: keep one of them", cited(who),
                                       first->second.first));
      }
      if (fresh) roster.rows.push_back(std::move(row));
    }
    return roster;
  }

 private:
  Line take_line() {
    Line line = lines_[at_++];
    while (at_ < lines_.size() && ends_in_quotes(line.text, delimiter_))
      line.text.append(" ").append(lines_[at_++].text);
    return line;
  }

  // It is the first line that has a heading for the names, with any of the delimiters.
  void find_headings() {
    for (; at_ < lines_.size(); ++at_) {
      const Line& line = lines_[at_];
      for (const char delimiter : {'\t', ';', ','}) {
        if (ends_in_quotes(line.text, delimiter)) continue;
        const Cells cells = cells_of(file_, line, delimiter);
        if (!Headings(cells).name_people()) continue;
        delimiter_ = cells.size() == 1 ? ',' : delimiter;
        take_headings(line, cells);
        ++at_;
        return;
      }
      const bool says_nothing = line.text.find_first_not_of(",;\t\" ") == std::string::npos ||
                                line.text.starts_with("sep=") || line.text.starts_with('#');
      if (!says_nothing) notes_.push_back(file_.title_note(line));
    }
    throw UsageError(fmt::format(
        "{} has no row of headings with `name` in it. A roster's headings are: {}, id, group. If "
        "the file is from a course system, set that site to English and download it again",
        file_.name, joined(roster_columns, ", ")));
  }

  void take_headings(const Line& line, const Cells& cells) {
    heading_cells_ = cells;
    headings_ = Headings(cells);
    system_ = headings_.system();
    id_columns_ = headings_.id_columns();
    name_columns_ = headings_.name_columns();
    if (!system_.empty()) return;
    Cells missing = roster_columns;
    std::erase_if(missing, [&](const std::string& column) {
      const auto count = std::ranges::count(headings_.all, column, &Heading::name);
      if (count > 1)
        file_.refuse(line, fmt::format("there are {} columns called {}", count, column));
      return count == 1 || column == "name";
    });
    Cells others;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string& name = headings_.all[i].name;
      if (cells[i].empty() || name == "group" || std::ranges::count(roster_columns, name) > 0 ||
          std::ranges::count(id_columns_, i) > 0 || std::ranges::count(name_columns_, i) > 0)
        continue;
      // Passing over a misspelt column could change the winner.
      if (const std::string hint = suggestion(name, missing); !hint.empty()) {
        file_.refuse(line, fmt::format("a roster has no column {}.{}", cited(cells[i]), hint));
      }
      others.push_back(cited(cells[i]));
    }
    if (others.empty()) return;
    notes_.push_back(fmt::format("{}: these columns are ignored: {}", file_.place(line.number),
                                 joined(others, ", ")));
  }

  [[nodiscard]] Timestamp timestamp_in(const Line& line, const std::string& cell,
                                       const Heading& heading) const {
    try {
      const std::optional<TimeZone> own = TimeZone::named(heading.remark);
      return parse_timestamp(cell, own ? own : zone_);
    } catch (const UsageError& error) {
      const std::string_view cause = error.what();
      const bool lacks_zone = cause.find("has no time zone:") != std::string_view::npos;
      file_.refuse(line, fmt::format("the {} {}{}", heading.name, cause,
                                     lacks_zone ? fmt::format(", or name the column `{} (UTC)`",
                                                              heading.name)
                                                : ""));
    }
  }

  [[nodiscard]] double score_in(const Line& line, const std::string& cell) const {
    const std::optional<double> score = parse_number<double>(replaced(cell, ",", "."));
    if (score && *score >= 0 && *score <= highest_elegance) return *score;
    file_.refuse(line, fmt::format("the elegance {} is not a score from 0 up, such as 7 or 7.5",
                                   cited(cell)));
  }

  [[nodiscard]] RosterRow row_of(const Line& line, const Cells& cells) const {
    RosterRow row{.place = file_.place(line.number)};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      if (i >= headings_.all.size()) {
        file_.refuse(line, fmt::format("{} is under no heading: put quotes around a cell that has "
                                       "a separator in it",
                                       cited(cells[i])));
      }
      const Heading& heading = headings_.all[i];
      const std::string& column = heading.name;
      if (column == "group" && system_ != course_system::canvas) row.group = cells[i];
      if (system_ == course_system::moodle) take_from_worksheet(heading, cells[i], row);
      if (!system_.empty()) continue;
      if (column == "author") row.author = cells[i];
      if (column == "postmark") row.postmark = timestamp_in(line, cells[i], heading);
      if (column == "deadline") row.deadline = timestamp_in(line, cells[i], heading);
      if (column == "elegance") row.elegance = score_in(line, cells[i]);
    }
    row.name = joined(texts_in(cells, name_columns_), " ");
    row.ids = texts_in(cells, id_columns_);
    for (std::string& id : row.ids) id = std::string(id_in(id));
    if (system_ == course_system::moodle && !row.ids.empty())
      row.ids[0] = participant_id(row.ids[0]);
    return row;
  }

  static Cells texts_in(const Cells& cells, std::span<const std::size_t> columns) {
    Cells texts;
    for (const std::size_t i : columns) {
      // An apostrophe marks a cell as text.
      if (i < cells.size() && !cells[i].empty())
        texts.push_back(cells[i].substr(cells[i].starts_with('\'') ? 1 : 0));
    }
    return texts;
  }

  static void take_from_worksheet(const Heading& heading, const std::string& cell, RosterRow& row) {
    constexpr std::string_view extension = "extension granted until:";
    if (heading.name == "lastmodified" && heading.remark == "submission" && cell != "-")
      row.local_postmark = cell;
    const std::size_t at = lower_case(cell).find(extension);
    if (heading.name != "status" || at == std::string::npos) return;
    const std::string rest = cell.substr(at + extension.size());
    row.local_deadline = rest.substr(0, rest.find(" - "));
  }

  const TextFile& file_;
  std::vector<Line> lines_;
  std::vector<std::string>& notes_;
  std::optional<TimeZone> zone_;
  std::size_t at_ = 0;
  char delimiter_ = ',';
  Cells heading_cells_;
  Headings headings_{Cells{}};
  std::string system_;
  std::vector<std::size_t> id_columns_;
  std::vector<std::size_t> name_columns_;
};

}  // namespace

Roster read_roster(const TextFile& file, std::vector<std::string>& notes,
                   const std::optional<TimeZone>& zone) {
  return RosterReader(file, notes, zone).read();
}

}  // namespace pb
