#include "challenges/assignment/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/assignment/call.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

constexpr std::size_t most_workers = 3000;

struct Row {
  const Line* line;
  std::vector<std::string> cells;
  bool follows_break = false;  // a blank line, a rule or a row of empty cells

  // It starts with a name or an amount, and most of the rest are amounts.
  [[nodiscard]] bool is_pay() const {
    if (cells.size() == 1) return is_amount(cells.front());
    const auto amounts =
        static_cast<std::size_t>(std::count_if(cells.begin() + 1, cells.end(), is_amount));
    return !cells.front().empty() && 2 * amounts >= cells.size() - 1;
  }
};

class Reader {
 public:
  Reader(const TextFile& file, std::span<const Line> lines, char delimiter)
      : file_(file), delimiter_(delimiter) {
    std::size_t previous = 0;
    for (const Line& line : lines) {
      Row row{&line, cells_of(file, line, delimiter), line.number > previous + 1};
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (row.cells.empty() || is_rule(line.text)) continue;
      if (row.cells.size() > most_workers + 1) refuse_size(line);
      previous = line.number;
      rows_.push_back(std::move(row));
    }
  }

  TypedCalls read() {
    for (std::span<const Row> rest = rows_; !rest.empty();) {
      if (read_empty_table(rest.front())) {
        rest = rest.subspan(1);
        continue;
      }
      const auto above = rest.first(std::ranges::find_if(rest, &Row::is_pay) - rest.begin());
      if (above.size() == rest.size()) file_.refuse(*rest.back().line, "this is not a row of pay");
      rest = rest.subspan(above.size());
      rest = rest.subspan(read_table(above, rest));
    }
    return std::move(typed_);
  }

 private:
  [[noreturn]] void refuse_size(const Line& line) const {
    file_.refuse(line, fmt::format("this table is past the limit of {} workers", most_workers));
  }

  // "workers=0", which is how the bench writes that illegal case.
  bool read_empty_table(const Row& row) {
    constexpr std::string_view start = "workers=";
    const std::string_view text = trimmed(row.line->text);
    const auto workers = text.starts_with(start)
                             ? whole_number<std::int32_t>(text.substr(start.size()))
                             : std::nullopt;
    if (!workers || *workers > 0) return false;
    typed_.puzzles.push_back({without_workers(*workers), row.line->number});
    return true;
  }

  // The rows of pay at the front of `rows`, up to a break that ends a whole table.
  static std::span<const Row> body_of(std::span<const Row> rows, bool labelled) {
    const std::size_t jobs = rows.front().cells.size() - (labelled ? 1 : 0);
    std::size_t end = 1;
    while (end < rows.size() && rows[end].is_pay() &&
           !(end >= jobs && rows[end].follows_break && !is_last_row(rows, end, jobs))) {
      ++end;
    }
    return rows.first(end);
  }

  // One row more is the end of a table that has a heading of numbers, and not another table.
  static bool is_last_row(std::span<const Row> rows, std::size_t at, std::size_t jobs) {
    return at == jobs && jobs > 1 && at + 1 == rows.size() &&
           rows[at].cells.size() == rows.front().cells.size();
  }

  // Returns how many of `rows` it took.
  std::size_t read_table(std::span<const Row> above, std::span<const Row> rows) {
    const std::size_t width = rows.front().cells.size();
    bool labelled = !is_amount(rows.front().cells.front());
    const std::span<const Row> taken = body_of(rows, labelled);
    std::span<const Row> body = taken;
    for (const Row& row : body) {
      if (row.cells.size() == width) continue;
      file_.refuse(
          *row.line,
          fmt::format("this row has {}, but the one on line {} has {}{}",
                      counted(row.cells.size(), "cell"), body.front().line->number, width,
                      delimiter_ == ',' ? "; put an amount that has a comma in quotes" : ""));
    }

    const Row* heading = nullptr;
    if (!above.empty() && (above.back().cells.size() == width ||
                           (labelled && above.back().cells.size() + 1 == width))) {
      heading = &above.back();
      above = above.first(above.size() - 1);
      // Workers may be known by numbers.
      labelled |= body.size() + 1 == width;
    } else if (labelled && body.size() == width) {
      heading = &body.front();
      body = body.subspan(1);
      typed_.notes.push_back(file_.place(heading->line->number) +
                             ": this row is taken as the names of the jobs");
    }
    for (const Row& title : above) typed_.notes.push_back(file_.title_note(*title.line));
    add(heading, body, labelled ? 1 : 0);
    return taken.size();
  }

  void add(const Row* heading, std::span<const Row> body, std::size_t labels) {
    const std::size_t jobs = body.front().cells.size() - labels;
    const Line& first = *(heading != nullptr ? heading : &body.front())->line;
    if (body.size() != jobs) {
      file_.refuse(
          first,
          fmt::format(
              "this table has {} and {}, and must be square: add workers or jobs with a pay of 0",
              counted(body.size(), "worker"), counted(jobs, "job")));
    }
    if (jobs > most_workers) refuse_size(first);

    Puzzle puzzle;
    std::vector<TypedAmount> cells;
    cells.reserve(jobs * jobs);
    for (const Row& row : body) {
      if (labels > 0) puzzle.worker_names.push_back(row.cells.front());
      for (const std::string& cell : std::span(row.cells).subspan(labels))
        cells.push_back({cell, row.line});
    }
    if (heading != nullptr) {
      const auto names = std::span(heading->cells).last(jobs);
      puzzle.job_names.assign(names.begin(), names.end());
      // A row of units is not the names.
      if (jobs > 1 && std::ranges::count(names, names.front()) == std::ssize(names)) {
        file_.refuse(first, "this row would name the jobs, but calls them all the same");
      }
    }
    Amounts amounts = read_amounts(file_, cells, delimiter_);
    puzzle.table = {jobs, std::move(amounts.values)};
    puzzle.unit = std::move(amounts.unit);
    typed_.notes.insert(typed_.notes.end(), amounts.notes.begin(), amounts.notes.end());
    typed_.puzzles.push_back({make_call(std::move(puzzle)), first.number});
  }

  const TextFile& file_;
  char delimiter_;
  std::vector<Row> rows_;
  TypedCalls typed_;
};

}  // namespace

TypedCalls read_calls(const TextFile& file, const WorkloadOptions& /*options*/) {
  const std::vector<Line> lines = table_rows(file);
  const char delimiter = delimiter_of(lines);
  try {
    return Reader(file, lines, delimiter).read();
  } catch (const UsageError& error) {
    if (delimiter != ',') throw;
    // The commas may be inside amounts that blanks separate.
    try {
      return Reader(file, lines, ' ').read();
    } catch (const UsageError&) {
      throw error;
    }
  }
}

}  // namespace pb::assignment
