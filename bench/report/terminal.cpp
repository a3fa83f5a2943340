#include "report/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/awards.hpp"
#include "report/grades.hpp"
#include "report/history.hpp"
#include "report/text_table.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr std::size_t widest_name = 48;
constexpr std::size_t output_lines = 12;

constexpr const char* bold = "1";
constexpr const char* dim = "2";
constexpr const char* red = "31";
constexpr const char* green = "32";
constexpr const char* yellow = "33";

std::string styled(const std::string& text, const char* style, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
}

const char* verdict_style(const EntryResult& entry) {
  if (is_failure(entry.verdict)) return red;
  return entry.verdict == Verdict::pass && entry.notes.empty() ? green : yellow;
}

// They are for the teacher, so the pages that get published have none of them.
std::vector<Column> hand_in_columns(const Board& board) {
  std::vector<Column> columns{{"Id"}, {"Sent"}};
  for (const EntryResult& entry : board.entries) {
    const HandIn hand_in = entry.hand_in.value_or(HandIn{});
    columns[0].cells.push_back(hand_in.id == entry.name ? "" : hand_in.id);
    columns[1].cells.push_back(hand_in.marked_late ? "late" : hand_in.sent);
  }
  std::erase_if(columns, [](const Column& each) {
    return std::ranges::all_of(each.cells, &std::string::empty);
  });
  return columns;
}

std::string table(const Board& board, bool colour) {
  std::vector<Column> columns = leaderboard_columns(board);
  const std::vector<Column> more = hand_in_columns(board);
  columns.insert(std::ranges::find(columns, Column::Role::entry, &Column::role) + 1, more.begin(),
                 more.end());
  for (Column& column : columns) {
    for (std::string& cell : column.cells) {
      cell =
          cell.empty()
              ? "-"
              : loggable(shortened(cell, column.role == Column::Role::entry ? widest_name : 200));
    }
  }
  std::string text;
  std::vector<std::vector<std::string>> rows = aligned_rows(columns);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<std::string>& cells = rows[row];
    if (row == 0) {
      text += styled(joined(cells, "  "), dim, colour) + "\n";
      continue;
    }
    const EntryResult& entry = board.entries[row - 1];
    cells.back() = styled(cells.back(), verdict_style(entry), colour);
    const std::string line = joined(cells, "  ");
    text += (entry.rank && entry.rank->best == 1 ? styled(line, bold, colour) : line) + "\n";
  }
  return text;
}

std::string family_table(const Board& board, bool colour) {
  std::vector<Column> columns = family_columns(board);
  if (columns.empty()) return "";
  columns.front().title = "By family";
  for (Column& column : columns) {
    column.title = loggable(column.title);
    for (std::string& cell : column.cells) cell = loggable(shortened(cell, widest_name));
  }
  const std::vector<std::vector<std::string>> rows = aligned_rows(columns);
  std::string text = "\n" + styled(joined(rows.front(), "  "), dim, colour) + "\n";
  for (std::size_t i = 0; i < board.entries.size(); ++i) {
    if (!board.entries[i].family_ns.empty()) text += joined(rows[i + 1], "  ") + "\n";
  }
  return text;
}

std::string field(const std::string& label, const std::string& value, bool colour) {
  std::vector<std::string_view> lines = split(value, '\n');
  const bool is_output = label == "last output";
  if (is_output && lines.size() > output_lines)
    lines.erase(lines.begin(), lines.end() - output_lines);
  std::string text;
  for (const std::string_view line : lines) {
    text += styled(fmt::format("  {:<13}", text.empty() ? label : ""), dim, colour) +
            (is_output ? "| " : "") + loggable(line) + "\n";
  }
  return text;
}

}  // namespace

std::string terminal_failure(const EntryResult& entry, bool colour) {
  std::string text = fmt::format("{}: {}\n", styled(loggable(entry.name), bold, colour),
                                 styled(std::string(to_string(entry.verdict)), red, colour));
  for (const auto& [label, value] : failure_fields(entry)) text += field(label, value, colour);
  return text;
}

std::string terminal_board(const Board& board, bool colour) {
  std::string text = fmt::format("{}: {}\n\n", styled(loggable(title_of(board)), bold, colour),
                                 loggable(method_of(board)));
  text += table(board, colour) + family_table(board, colour);
  std::string notes;
  for (const std::string& note : footnotes_of(board))
    notes += styled(loggable(note), dim, colour) + "\n";
  for (const EntryResult& entry : board.entries) {
    if (!entry.change || !entry.change->regression) continue;
    notes += fmt::format("{} {} {}\n", styled("Regression:", red, colour), loggable(entry.name),
                         regression_of(board, entry));
  }
  if (!notes.empty()) text += "\n" + notes;
  for (const EntryResult& entry : board.entries) {
    if (is_failure(entry.verdict)) text += "\n" + terminal_failure(entry, colour);
    if (board.rounds > 0 || entry.builtin || entry.compiler_warnings.empty()) continue;
    text += fmt::format("\n{}: {}\n", styled(loggable(entry.name), bold, colour),
                        styled("the compiler warned", yellow, colour));
    for (const std::string& warning : entry.compiler_warnings)
      text += fmt::format("  {}\n", loggable(warning));
  }
  return text;
}

std::string terminal_grades(const Record& record, bool colour) {
  if (record.redacted || why_ungraded(record)) return "";
  std::vector<Column> columns{{"Student"}, {"Points", true}, {"Status"}};
  for (const Student& student : course_of(record)->students) {
    const Grade grade = grade_of(record, student.entry);
    const std::string penalty = penalty_text(grade);
    columns[0].cells.push_back(loggable(shortened(student.name, widest_name)));
    if (std::ranges::count(course_of(record)->students, student.name, &Student::name) > 1)
      columns[0].cells.back() += loggable(" (" + student.id + ")");
    columns[1].cells.push_back(points_text(grade.points));
    columns[2].cells.push_back(
        fmt::format("{}{}{}", status_of(record, student), penalty.empty() ? "" : ", ", penalty));
  }
  std::string text =
      styled("Grades, out of " + points_text(grade_of(record, {}).most), bold, colour) + "\n\n";
  for (const std::vector<std::string>& row : aligned_rows(columns))
    text += joined(row, "  ") + "\n";
  return text + "\n";
}

std::string terminal_awards(const Record& record, bool colour) {
  const auto headlines = [&](bool of_earlier_runs) {
    std::string lines;
    for (const Board& board : record.boards) {
      const std::optional<Announcement> own = announcement_of(record, board);
      if (own && is_carried_over(board) == of_earlier_runs) lines += loggable(own->headline) + "\n";
    }
    return lines;
  };
  std::string text = headlines(true);
  if (!text.empty()) text += "\n";
  const std::optional<Announcement> overall = announcement_of(record);
  if (!overall) return text;
  text += styled(loggable(title_of(record)), bold, colour) + "\n\n" + headlines(false);
  text +=
      styled(loggable(overall->headline), green, colour) + "\n" + loggable(overall->reason) + "\n";
  return text + (overall->mentions.empty() ? "\n" : loggable(overall->mentions) + "\n\n");
}

}  // namespace pb
