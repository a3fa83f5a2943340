#include "contest/roster_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Cells = std::vector<std::string>;

// "Post mark (UTC)" is the column "postmark", with the remark "UTC".
struct Heading {
  explicit Heading(std::string_view cell) {
    const std::size_t bracket = std::min(cell.find_first_of("(["), cell.size());
    name = lower_case(cell.substr(0, bracket));
    std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-' || c == ':'; });
    const std::vector<std::string_view> inside = words_of(cell.substr(bracket), "()[]");
    if (!inside.empty()) zone = zone_named(inside.front());
  }

  std::string name;
  std::optional<std::chrono::minutes> zone;
};

class RosterReader {
 public:
  RosterReader(const TextFile& file, std::vector<std::string>& notes)
      : file_(file), lines_(file.whole_lines()), notes_(notes) {}

  std::vector<RosterRow> read() {
    find_headings();
    std::vector<RosterRow> rows;
    std::map<std::string, std::pair<std::size_t, Cells>> seen;
    while (at_ < lines_.size()) {
      const Line line = take_line();
      const Cells cells = cells_of(file_, line, delimiter_);
      const bool is_comment =
          line.text.starts_with("# ") || (line.text[0] == '#' && cells.size() == 1);
      if (is_comment || cells == heading_cells_ || std::ranges::all_of(cells, &std::string::empty))
        continue;
      RosterRow row = row_of(line, cells);
      const auto [first, fresh] = seen.try_emplace(row.name, line.number, cells);
      if (!fresh && first->second.second != cells) {
        file_.refuse(line, fmt::format("{} is on line {} too: keep one of them", cited(row.name),
                                       first->second.first));
      }
      if (fresh) rows.push_back(std::move(row));
    }
    return rows;
  }

 private:
  Line take_line() {
    Line line = lines_[at_++];
    while (at_ < lines_.size() && ends_in_quotes(line.text, delimiter_))
      line.text.append(" ").append(lines_[at_++].text);
    return line;
  }

  // It is the first line that has a cell called "name", with any of the delimiters.
  void find_headings() {
    for (; at_ < lines_.size(); ++at_) {
      const Line& line = lines_[at_];
      for (const char delimiter : {'\t', ';', ','}) {
        if (ends_in_quotes(line.text, delimiter)) continue;
        const Cells cells = cells_of(file_, line, delimiter);
        const auto is_name = [](const std::string& cell) { return Heading(cell).name == "name"; };
        if (std::ranges::none_of(cells, is_name)) continue;
        delimiter_ = cells.size() == 1 ? ',' : delimiter;
        take_headings(line, cells);
        ++at_;
        return;
      }
      const bool says_nothing = line.text.find_first_not_of(",;\t\" ") == std::string::npos ||
                                line.text.starts_with("sep=") || line.text.starts_with('#');
      if (!says_nothing) notes_.push_back(file_.title_note(line));
    }
    throw UsageError(fmt::format("{} has no row of headings with `name` in it. A roster's are: {}",
                                 file_.name, joined(roster_columns, ", ")));
  }

  void take_headings(const Line& line, const Cells& cells) {
    heading_cells_ = cells;
    for (const std::string& cell : cells) headings_.emplace_back(cell);
    Cells missing = roster_columns;
    std::erase_if(missing, [&](const std::string& column) {
      const auto count = std::ranges::count(headings_, column, &Heading::name);
      if (count > 1)
        file_.refuse(line, fmt::format("there are {} columns called {}", count, column));
      return count == 1;
    });
    Cells others;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty() || std::ranges::count(roster_columns, headings_[i].name) > 0) continue;
      // Passing over a misspelt column could change the winner.
      if (const std::string hint = suggestion(headings_[i].name, missing); !hint.empty()) {
        file_.refuse(line, fmt::format("a roster has no column {}.{}", cited(cells[i]), hint));
      }
      others.push_back(cited(cells[i]));
    }
    if (others.empty()) return;
    notes_.push_back(fmt::format("{}: these columns are passed over: {}", file_.place(line.number),
                                 joined(others, ", ")));
  }

  [[nodiscard]] Timestamp timestamp_in(const Line& line, const std::string& cell,
                                       const Heading& heading) const {
    try {
      return parse_timestamp(cell, heading.zone);
    } catch (const UsageError& error) {
      const std::string_view cause = error.what();
      const bool lacks_zone = cause.find("has no time zone:") != std::string_view::npos;
      file_.refuse(line, fmt::format("the {} {}{}", heading.name, cause,
                                     lacks_zone ? fmt::format(", or head the column `{} (UTC)`",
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
      if (i >= headings_.size()) {
        file_.refuse(line, fmt::format("{} is under no heading: put quotes around a cell that has "
                                       "a separator in it",
                                       cited(cells[i])));
      }
      const std::string& column = headings_[i].name;
      // An apostrophe marks a cell as text.
      if (column == "name") row.name = cells[i].substr(cells[i].starts_with('\'') ? 1 : 0);
      if (column == "author") row.author = cells[i];
      if (column == "postmark") row.postmark = timestamp_in(line, cells[i], headings_[i]);
      if (column == "deadline") row.deadline = timestamp_in(line, cells[i], headings_[i]);
      if (column == "elegance") row.elegance = score_in(line, cells[i]);
    }
    if (row.name.empty()) file_.refuse(line, "this row has no name");
    return row;
  }

  const TextFile& file_;
  std::vector<Line> lines_;
  std::vector<std::string>& notes_;
  std::size_t at_ = 0;
  char delimiter_ = ',';
  Cells heading_cells_;
  std::vector<Heading> headings_;
};

}  // namespace

std::vector<RosterRow> read_roster(const TextFile& file, std::vector<std::string>& notes) {
  return RosterReader(file, notes).read();
}

}  // namespace pb
