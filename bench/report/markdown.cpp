#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/renderers.hpp"
#include "report/season.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// GitHub drops a step summary of over 1 MiB whole. The margin is for other steps' lines.
constexpr std::size_t byte_budget = 1'000'000;
constexpr std::size_t longest_cell = 200;
constexpr std::size_t longest_field = 2500;

// A character reference is text to every Markdown parser, whereas they differ over backslashes.
std::string with_references(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                        : fmt::format("&#{};", static_cast<int>(c));
  }
  return result;
}

constexpr std::string_view markup = "&<>\"\\`*_[]|~$#!@:";

// GitHub finds mentions, issue numbers, emoji and links even in escaped text, but not across a
// zero-width space.
std::string prose(std::string_view text) {
  std::string spaced;
  for (const char c : printable(shortened(text, longest_field))) {
    const bool joins =
        c != ' ' && (spaced.ends_with('@') || spaced.ends_with('#') || spaced.ends_with("www") ||
                     (spaced.ends_with(':') && (c < '0' || c > '9')));
    spaced += joins ? "\u200b" + std::string(1, c) : std::string(1, c);
  }
  return with_references(spaced, "&<>\"\\`*_[]|~$#!");
}

// Nothing inside code is a mention or a link.
std::string code(std::string_view text) {
  const std::string shown = printable(shortened(text, longest_cell));
  const bool plain = !shown.empty() && std::ranges::all_of(shown, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.' || c == '/';
  });
  return plain ? "`" + shown + "`"
               : "<code>" + with_references(shown, std::string(markup) + ".") + "</code>";
}

std::string row_of(const std::vector<Column>& columns, const EntryResult& entry, std::size_t row) {
  std::string text = "|";
  for (const Column& column : columns) {
    std::string cell = column.role == Column::Role::entry
                           ? code(entry.name)
                           : prose(shortened(column.cells[row], longest_cell));
    if (column.role == Column::Role::entry && entry.author && !entry.builtin)
      cell += " by " + code(*entry.author);
    const bool alarming =
        column.role == Column::Role::verdict
            ? is_failure(entry.verdict)
            : column.role == Column::Role::change && entry.change && entry.change->regression;
    text += alarming && !cell.empty() ? " **" + cell + "** |" : " " + cell + " |";
  }
  return text + "\n";
}

std::string failure_of(const EntryResult& entry) {
  std::string text =
      fmt::format("<details><summary><code>{}</code>: {}</summary>\n\n<pre>\n",
                  with_references(printable(shortened(entry.name, longest_cell)), markup),
                  to_string(entry.verdict));
  for (const auto& [label, value] : failure_fields(entry)) {
    std::string_view heading = label;
    const std::string shown = shortened(value, longest_field);
    for (const std::string_view line : split(shown, '\n')) {
      text += fmt::format("{:<13}{}\n", std::exchange(heading, ""),
                          with_references(printable(line), "&<>`|["));
    }
  }
  return text + "</pre>\n</details>\n\n";
}

// Appends parts until the text would pass `limit`, and returns how many did not fit.
std::size_t append_within(std::string& text, std::size_t limit,
                          const std::vector<std::string>& parts) {
  std::size_t left = parts.size();
  for (const std::string& part : parts) {
    if (text.size() + part.size() > limit) break;
    text += part;
    --left;
  }
  return left;
}

std::string heading_of(const std::vector<Column>& columns) {
  std::string titles = "|";
  std::string rule = "|";
  for (const Column& column : columns) {
    titles += " " + prose(column.title) + " |";
    rule += column.numeric ? " --: |" : " :-- |";
  }
  return titles + "\n" + rule + "\n";
}

// One part, since a table is no use without its heading.
std::vector<std::string> family_table(const Board& board) {
  const std::vector<Column> columns = family_columns(board);
  if (columns.empty()) return {};
  std::string text = "Time by family of case:\n\n" + heading_of(columns);
  for (std::size_t i = 0; i < board.entries.size(); ++i) {
    if (!board.entries[i].family_ns.empty()) text += row_of(columns, board.entries[i], i);
  }
  return {text + "\n"};
}

std::string quote_of(const std::optional<Announcement>& announcement) {
  if (!announcement) return "";
  const auto& [headline, reason, mentions] = *announcement;
  return fmt::format("> **{}.** {}{}{}\n\n", prose(headline), prose(reason),
                     mentions.empty() ? "" : " ", prose(mentions));
}

std::string board_of(const Record& record, const Board& board, std::size_t budget) {
  const std::vector<Column> columns = leaderboard_columns(board);
  std::vector<std::string> alerts{quote_of(announcement_of(record, board))};
  std::vector<std::string> rows;
  std::vector<std::string> notes;
  std::vector<std::string> failures;
  for (const Warning& warning : board.warnings)
    alerts.push_back("> **Warning:** " + prose(warning.message) + "\n\n");
  for (const std::string& note : footnotes_of(board))
    notes.push_back("<sub>" + prose(note) + "</sub>\n\n");
  for (const EntryResult& entry : board.entries) {
    rows.push_back(row_of(columns, entry, rows.size()));
    if (is_failure(entry.verdict)) failures.push_back(failure_of(entry));
    if (entry.change && entry.change->regression) {
      alerts.push_back(fmt::format("> **Regression:** {} {}.\n\n", code(entry.name),
                                   regression_of(board, entry)));
    }
  }

  std::string text =
      fmt::format("## {}\n\n{}.\n\n", prose(title_of(board)), prose(method_of(board)));
  std::size_t remarks_left = append_within(text, budget / 5, alerts);
  text += heading_of(columns);
  const std::size_t rows_left =
      append_within(text, failures.empty() ? budget * 9 / 10 : budget * 2 / 3, rows);
  text += "\n";
  remarks_left += append_within(text, budget, notes);
  const std::size_t failures_left = append_within(text, budget, failures);
  remarks_left += append_within(text, budget, family_table(board));
  if (rows_left + failures_left + remarks_left > 0) {
    text += fmt::format(
        "Left out to keep this report short: {}, {} and {}. The HTML and JSON reports have them "
        "all.\n\n",
        counted(rows_left, "row"), counted(failures_left, "failure"),
        counted(remarks_left, "remark"));
  }
  return text;
}

}  // namespace

std::string season_markdown(const Season& season) {
  const std::vector<Column> columns = season_columns(season);
  std::vector<std::string> rows;
  for (std::size_t i = 0; i < season.rows.size(); ++i)
    rows.push_back(row_of(columns, {.name = season.rows[i].name}, i));
  std::string text = "# Season standings\n\n" + season_rule(season) + "\n\n" + heading_of(columns);
  const std::size_t left = append_within(text, byte_budget, rows);
  return left == 0
             ? text
             : fmt::format("{}\nThis leaves out the last {}.\n", text, counted(left, "contestant"));
}

std::string to_markdown(const Record& record) {
  std::vector<std::string> boards;
  boards.reserve(record.boards.size());
  for (const Board& board : record.boards)
    boards.push_back(board_of(record, board, (byte_budget - 50'000) / record.boards.size()));
  std::string text =
      fmt::format("# {}\n\n{}", prose(title_of(record)), quote_of(announcement_of(record)));
  if (const std::size_t left = append_within(text, byte_budget, boards); left > 0) {
    text += fmt::format("Left out to keep this report short: {}.\n\n", counted(left, "board"));
  }
  std::vector<std::string> conditions = conditions_of(record);
  conditions.insert(conditions.begin(), record.started);
  return text + "<sub>" + prose(joined(conditions, ", ")) + "</sub>\n";
}

}  // namespace pb
