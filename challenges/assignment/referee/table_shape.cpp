#include "challenges/assignment/referee/table_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <optional>
#include <set>

#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

using Cells = std::vector<std::string_view>;

// What stands above a column of names.
bool is_corner(std::string_view cell) {
  constexpr std::array<std::string_view, 24> known{
      "",     "#",      "id",         "no",        "no.",     "nr",        "index",    "unnamed: 0",
      "name", "worker", "employee",   "staff",     "person",  "people",    "agent",    "machine",
      "job",  "task",   "first name", "last name", "surname", "worker id", "maximise", "maximize"};
  const std::string word = lower_case(cell);
  return word.find('\\') != std::string::npos ||
         std::ranges::any_of(known, [&](std::string_view each) {
           return word == each || (each.size() > 2 && (word == std::string(each) + "s" ||
                                                       word.starts_with(std::string(each) + "/")));
         });
}

// Nothing unless there are several, and all are whole.
std::vector<std::int64_t> numbers_in(const Cells& cells) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view cell : cells) {
    const auto number = parse_number<std::int32_t>(cell);
    if (!number || cells.size() < 2) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

// Where they start, if each is one more than the last.
std::optional<std::int64_t> count_starts(const Cells& cells) {
  const std::vector<std::int64_t> numbers = numbers_in(cells);
  const auto skips = [](std::int64_t a, std::int64_t b) { return b != a + 1; };
  if (numbers.empty() || std::ranges::adjacent_find(numbers, skips) != numbers.end()) return {};
  return numbers.front();
}

bool is_numbering(const Cells& cells) {
  return count_starts(cells) == 0 || count_starts(cells) == 1;
}

bool are_distinct_numbers(const Cells& cells) {
  const std::vector<std::int64_t> numbers = numbers_in(cells);
  return !numbers.empty() && std::set(numbers.begin(), numbers.end()).size() == numbers.size();
}

bool are_ascending_numbers(const Cells& cells) {
  return are_distinct_numbers(cells) && std::ranges::is_sorted(numbers_in(cells));
}

bool are_all_the_same(const Cells& cells) {
  return cells.size() > 1 && std::ranges::count(cells, cells.front()) == std::ssize(cells);
}

Cells column_of(std::span<const Row> rows, std::size_t column) {
  Cells cells;
  for (const Row& row : rows) cells.push_back(row.cell(column));
  return cells;
}

class Surveyor {
 public:
  Surveyor(const TextFile& file, std::span<const Row> rows, std::size_t first_pay, char delimiter)
      : file_(file), rows_(rows), delimiter_(delimiter) {
    layout_.titles = rows.first(first_pay);
    layout_.body = rows.subspan(first_pay);
  }

  TableShape survey() {
    measure();
    take_heading();
    if (layout_.heading == nullptr && has_numbered_heading()) {
      layout_.heading = &body().front();
      layout_.body = body().subspan(1);
      note(*layout_.heading, "this row is taken as the names of the jobs");
    }
    sort_columns();
    name_workers();
    if (layout_.heading != nullptr) name_jobs();
    return std::move(layout_);
  }

 private:
  [[nodiscard]] std::span<const Row> body() const { return layout_.body; }

  void note(const Row& row, std::string_view remark) {
    layout_.notes.push_back(fmt::format("{}: {}", file_.place(row.line.number), remark));
  }

  [[nodiscard]] std::size_t count_in(std::size_t column, Kind kind) const {
    return std::ranges::count_if(body(), [&](const Row& row) { return row.kind(column) == kind; });
  }

  [[nodiscard]] bool is_empty(std::size_t column) const {
    return count_in(column, Kind::empty) == body().size();
  }

  [[nodiscard]] bool is_text(std::size_t column) const {
    return count_in(column, Kind::name) > 0 &&
           count_in(column, Kind::amount) + count_in(column, Kind::infinity) == 0;
  }

  // Empty columns at either side are a margin.
  void measure() {
    for (const Row& row : body()) width_ = std::max(width_, row.width);
    while (is_empty(left_)) ++left_;
    const Row& first = body().front();
    for (const Row& row : body().subspan(1)) {
      if (row.cells.size() >= width_ && first.cells.size() >= row.width) continue;
      file_.refuse(
          row.line,
          fmt::format("this row has {}, but the one on line {} has {}{}",
                      counted(row.cells.size(), "cell"), first.line.number, first.cells.size(),
                      delimiter_ == ',' ? "; put an amount that has a comma in quotes" : ""));
    }
  }

  // Between it and the first pay, a row with only a name is a worker who may do no job.
  void take_heading() {
    std::size_t end = layout_.titles.size();
    while (end > 0 && rows_[end - 1].filled() == 1 && rows_[end - 1].cells.size() >= width_ &&
           is_text(rows_[end - 1].width - 1)) {
      --end;
    }
    if (end == 0) return;
    const Row& row = rows_[end - 1];
    const Cells first = column_of(body(), 0);
    // It has no corner, as R writes it.
    const bool is_short = row.cells.size() + 1 == width_ && (is_text(0) || is_numbering(first)) &&
                          (row.width > 1 || is_text(0));
    const bool has_room = std::ranges::all_of(
        body(), [&](const Row& each) { return each.cells.size() >= row.width; });
    const bool fits = has_room && row.cells.size() >= width_ && (row.filled() > 1 || row.width > 1);
    if (!is_short && !fits) return;
    shift_ = is_short ? 1 : 0;
    width_ = std::max(width_, row.width);
    while (left_ > 0 && !above(row, left_ - 1).empty()) --left_;
    layout_.heading = &row;
    layout_.titles = rows_.first(end - 1);
    layout_.body = rows_.subspan(end);
  }

  [[nodiscard]] std::string_view above(const Row& heading, std::size_t column) const {
    return column < shift_ ? "" : heading.cell(column - shift_);
  }

  // Whether the first row, which looks like pay, gives the numbers of the jobs.
  [[nodiscard]] bool has_numbered_heading() const {
    if (body().size() < 2) return false;
    const Row& first = body().front();
    Cells across;
    std::vector<std::size_t> corners;
    for (std::size_t column = left_; column < width_; ++column) {
      if (is_text(column)) corners.push_back(column);
      if (!is_text(column)) across.push_back(first.cell(column));
    }
    const bool has_a_row_to_spare = body().size() == across.size() + 1;
    if (!corners.empty()) {
      if (is_corner(first.cell(corners.front()))) return true;
      if (has_a_row_to_spare && is_numbering(across)) refuse_first_row("leave its name cell empty");
      return false;
    }
    if (first.kind(left_) != Kind::empty) {
      if (has_a_row_to_spare && count_starts(across) == 0) refuse_first_row("remove it");
      return false;
    }
    across.erase(across.begin());
    return has_empty_corner(across, column_of(body().subspan(1), left_));
  }

  [[noreturn]] void refuse_first_row(std::string_view if_numbers) const {
    file_.refuse(body().front().line,
                 fmt::format("this row could be pay, or the numbers of the jobs: if it is pay, put "
                             "a row of job names above it; if not, {}",
                             if_numbers));
  }

  // An empty first cell is a forbidden pair, unless numbers for jobs and workers lead away from it.
  [[nodiscard]] bool has_empty_corner(const Cells& across, const Cells& down) const {
    std::size_t empty = 0;
    bool empty_diagonal = body().size() == width_ - left_;
    for (std::size_t column = left_; column < width_; ++column) {
      empty += count_in(column, Kind::empty);
      empty_diagonal = empty_diagonal && body()[column - left_].kind(column) == Kind::empty;
    }
    const bool numbered = is_numbering(across) && is_numbering(down);
    if (numbered && !empty_diagonal) return true;
    const bool ascending = are_ascending_numbers(across) && are_ascending_numbers(down);
    if (numbered || (ascending && !empty_diagonal) ||
        (empty == 1 && are_distinct_numbers(across) && are_distinct_numbers(down))) {
      file_.refuse(
          body().front().line,
          "the first cell could be a forbidden pair, or the corner of a table with numbered jobs "
          "and workers: write inf in it for a forbidden pair, or Worker for a corner");
    }
    return false;
  }

  // Whether the heading says that a column has names, whatever they look like.
  [[nodiscard]] bool is_marked(std::size_t column) const {
    if (layout_.heading == nullptr || !is_corner(above(*layout_.heading, column))) return false;
    if (is_text(column)) return true;
    // Among blanks, "Worker pay" may be a title.
    if (delimiter_ == ' ') return is_numbering(column_of(body(), column));
    return !above(*layout_.heading, column).empty() || column == left_;
  }

  // Words, and not the "x" or "5 km" of pay that cannot be read.
  [[nodiscard]] bool has_remarks(std::size_t column) const {
    return is_text(column) && !is_marked(column) &&
           std::ranges::any_of(column_of(body(), column), [](std::string_view cell) {
             return cell.size() > 2 && std::isalpha(static_cast<unsigned char>(cell.front())) != 0;
           });
  }

  void sort_columns() {
    const Row* heading = layout_.heading;
    bool has_marked_names = false;
    std::size_t last_pay = left_;
    for (std::size_t column = left_; column < width_; ++column) {
      has_marked_names |= is_text(column) && is_marked(column);
      if (count_in(column, Kind::amount) > 0) last_pay = column;
    }
    for (std::size_t column = left_; column < width_; ++column) {
      const std::string_view name = heading != nullptr ? above(*heading, column) : "";
      if (heading != nullptr && name.empty() && is_empty(column)) continue;
      if (is_summary(name) || (has_marked_names && column > last_pay && has_remarks(column))) {
        note(*heading, fmt::format("the column {} is ignored", cited(name)));
      } else {
        (is_text(column) || is_marked(column) ? name_columns_ : layout_.pay_columns)
            .push_back(column);
      }
    }
    const Line& first = (heading != nullptr ? heading : &body().front())->line;
    if (layout_.pay_columns.empty()) file_.refuse(first, "this table has no column of pay");
    if (name_columns_.size() > 1 && layout_.pay_columns.size() == 1 && body().size() > 1 &&
        layout_.pay_columns.front() == width_ - 1 &&
        count_in(name_columns_.back(), Kind::name) == body().size()) {
      file_.refuse(first,
                   "this looks like a list of pairs: give a row for each worker, with a column for "
                   "each job");
    }
    if (heading != nullptr && name_columns_.empty() &&
        layout_.pay_columns.size() == body().size() + 1 && count_starts(column_of(body(), left_))) {
      file_.refuse(first, fmt::format("the column {} could be pay, or the numbers of the workers: "
                                      "if it numbers the workers, give it the heading Worker; if "
                                      "it is pay, add a column of names",
                                      cited(above(*heading, left_))));
    }
    for (const std::size_t column : name_columns_) require_names(column);
  }

  // A column of "x", or of "5 km", is pay that cannot be read.
  void require_names(std::size_t column) const {
    if (is_marked(column)) return;
    const Cells cells = column_of(body(), column);
    const bool is_alone = name_columns_.size() == 1;
    const bool is_square = layout_.pay_columns.size() == body().size();
    const bool look_like_numbers = std::ranges::all_of(cells, [](std::string_view cell) {
      const auto first = std::ranges::find_if(
          cell, [](unsigned char c) { return std::isalnum(c) != 0 || c >= 0x80; });
      return first == cell.end() || (*first >= '0' && *first <= '9');
    });
    const bool mostly_names = 2 * count_in(column, Kind::name) > cells.size();
    if (mostly_names && !are_all_the_same(cells) &&
        (look_like_numbers ? is_alone && is_square : is_alone || is_square)) {
      return;
    }
    const Row& row = *std::ranges::find_if(
        body(), [&](const Row& each) { return each.kind(column) != Kind::empty; });
    file_.refuse(row.line, fmt::format("{} is not an amount; if its column has the workers' names, "
                                       "give it the heading Name",
                                       cited(row.cell(column))));
  }

  void name_workers() {
    if (name_columns_.empty()) return;
    for (const Row& row : body()) {
      std::string name;
      for (const std::size_t column : name_columns_) name.append(" ").append(row.cell(column));
      // A row of sums often has no name.
      if (trimmed(name).empty()) file_.refuse(row.line, "this row has no worker's name");
      layout_.worker_names.emplace_back(trimmed(name));
    }
  }

  void name_jobs() {
    const Row& heading = *layout_.heading;
    Cells names;
    const bool has_corner = !name_columns_.empty() && is_marked(name_columns_.front());
    for (const std::size_t column : layout_.pay_columns) {
      names.push_back(above(heading, column));
      if (names.back().empty()) {
        file_.refuse(heading.line,
                     fmt::format("column {} has no name in this heading", column + 1));
      }
      const Kind kind = heading.kind(column - shift_);
      if (has_corner || kind == Kind::name) continue;
      file_.refuse(
          heading.line,
          fmt::format("this row seems to name the jobs, but {} looks like an amount of pay",
                      cited(names.back())));
    }
    // Below a whole heading, "Sam,x,y" is a worker.
    if (!has_corner && !name_columns_.empty() && !layout_.titles.empty()) {
      const Row& title = layout_.titles.back();
      if (title.width == width_ && title.filled() >= std::max<std::size_t>(names.size(), 2) &&
          is_corner(title.cell(name_columns_.front()))) {
        file_.refuse(heading.line, cited(names.front()) + " is not an amount");
      }
    }
    // A row of units is not the names.
    if (are_all_the_same(names)) {
      file_.refuse(heading.line, "this row seems to name the jobs, but all its names are the same");
    }
    layout_.job_names.assign(names.begin(), names.end());
  }

  const TextFile& file_;
  std::span<const Row> rows_;
  char delimiter_;
  std::size_t left_ = 0;
  std::size_t width_ = 0;
  std::size_t shift_ = 0;  // how many cells the heading lacks at its left
  std::vector<std::size_t> name_columns_;
  TableShape layout_;
};

}  // namespace

TableShape layout_of(const TextFile& file, std::span<const Row> rows, std::size_t first_pay,
                     char delimiter) {
  return Surveyor(file, rows, first_pay, delimiter).survey();
}

}  // namespace pb::assignment
