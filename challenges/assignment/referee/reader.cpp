#include "challenges/assignment/referee/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "challenges/assignment/referee/case.hpp"
#include "challenges/assignment/referee/table_shape.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb::assignment {
namespace {

// More than the largest file can hold in square tables.
constexpr std::size_t most_cells_in_a_file = 40'000'000;

// Whether a title asks for the greatest total or the least, if it says.
std::optional<bool> asks_for_greatest(std::string_view title) {
  const std::string text = lower_case(title);
  const std::vector<std::string_view> words = words_of(text, " \t,;:.=()\"");
  for (const std::string_view word : words) {
    if (word.starts_with("maximis") || word.starts_with("maximiz")) return true;
    if (word.starts_with("minimis") || word.starts_with("minimiz")) return false;
    if (words.size() == 1 && (word == "max" || word == "maximum")) return true;
    if (words.size() == 1 && (word == "min" || word == "minimum")) return false;
  }
  return std::nullopt;
}

// Some rows of pay, as they add up.
struct Block {
  std::size_t rows = 0;
  std::size_t width = 0;
  std::size_t margin = SIZE_MAX;  // the empty cells at the left
  std::size_t names = SIZE_MAX;   // the fewest in a row

  void add(const Row& row) {
    ++rows;
    width = std::max(width, row.width);
    const auto first =
        std::ranges::find_if(row.kinds, [](Kind kind) { return kind != Kind::empty; });
    margin = std::min<std::size_t>(margin, first - row.kinds.begin());
    names = std::min<std::size_t>(names, std::ranges::count(row.kinds, Kind::name));
  }

  [[nodiscard]] bool is_square() const { return rows + margin + names == width; }
};

class Reader {
 public:
  explicit Reader(const TextFile& file) : file_(file), rows_(rows_of(file)) {
    typed_.notes = std::move(rows_.notes);
  }

  TypedCases read() {
    for (std::span<const Row> rest = rows_.rows; !rest.empty();) {
      if (const std::optional<std::int32_t> workers = workers_in(rest.front())) {
        typed_.puzzles.push_back({without_workers(*workers), rest.front().line.number});
        rest = rest.subspan(1);
        continue;
      }
      const std::size_t first_pay = std::ranges::find_if(rest, &Row::is_pay) - rest.begin();
      if (first_pay == rest.size()) {
        file_.refuse(rest.back().line,
                     asks_for_greatest(rest.back().line.text).has_value()
                         ? "a line that says maximise or minimise must come before its table"
                         : "this is not a row of pay amounts, and no table follows it");
      }
      const bool has_heading = first_pay > 0 && rest[first_pay - 1].filled() > 1;
      const std::size_t end = first_pay + rows_of_pay(rest.subspan(first_pay), has_heading);
      add(layout_of(file_, rest.first(end), first_pay, rows_.delimiter));
      rest = rest.subspan(end);
    }
    return std::move(typed_);
  }

 private:
  // "workers=0", which is how the bench writes that illegal case.
  static std::optional<std::int32_t> workers_in(const Row& row) {
    constexpr std::string_view start = "workers=";
    const std::string_view text = trimmed(row.line.text);
    if (!text.starts_with(start)) return std::nullopt;
    const auto workers = parse_number<std::int32_t>(text.substr(start.size()));
    return workers <= 0 ? workers : std::nullopt;
  }

  static Block block_at_front(std::span<const Row> rows) {
    Block block;
    for (const Row& row : rows) {
      if (!row.is_pay || (block.rows > 0 && row.gap != Gap::none)) break;
      block.add(row);
    }
    return block;
  }

  // How many rows the table at the front has. A gap ends it only if another table plainly follows.
  [[nodiscard]] std::size_t rows_of_pay(std::span<const Row> rows, bool has_heading) const {
    Block table;
    const Row* in_doubt = nullptr;
    bool has_borders = false;
    for (const Row& row : rows) {
      if (table.rows > 0 && row.gap == Gap::rule) break;
      if (table.rows > 0 && row.gap == Gap::border) has_borders = true;
      if (has_borders && !has_heading && table.rows > table.width) break;
      // Without a gap, words are a slip, or a worker who may do no job.
      if (!row.is_pay && (row.gap != Gap::none || row.cells.size() < table.width ||
                          workers_in(row) || (table.is_square() && row.filled() > 1))) {
        break;
      }
      if (table.rows > 0 && row.gap == Gap::blank) {
        const Block next = block_at_front(rows.subspan(table.rows));
        const bool is_named = table.names > 0;
        const bool has_other_width =
            row.cells.size() < table.width || row.width > rows.front().cells.size();
        if (has_other_width && (table.is_square() || next.rows > 1)) break;
        if (is_named && row.cells.front() == rows.front().cells.front() &&
            row.kind(0) == Kind::name) {
          break;
        }
        if (table.is_square() && next.is_square() && !(is_named && has_heading)) break;
        if (!is_named && table.rows > 1 && next.rows > 1) in_doubt = &row;
      }
      table.add(row);
    }
    // Rules between the rows of a square, or under a heading, are only borders.
    if (has_borders && !has_heading && !table.is_square()) return 1;
    if (in_doubt != nullptr && !table.is_square()) {
      file_.refuse(in_doubt->line,
                   "this row could start another table: put a line of --- before it if it does, or "
                   "else remove the blank line");
    }
    return table.rows;
  }

  void read_goal(const TableShape& layout) {
    for (const Row& title : layout.titles) {
      const std::optional<bool> greatest = asks_for_greatest(title.line.text);
      maximise_ = greatest.value_or(maximise_);
      is_stated_ |= greatest.has_value();
      if (!greatest) typed_.notes.push_back(file_.title_note(title.line));
    }
    for (const Row& title : layout.titles) {
      if (is_stated_ || lower_case(title.line.text).find("maximum") == std::string::npos) continue;
      file_.refuse(title.line,
                   "this title may ask for the greatest total: add a line that says maximise or "
                   "minimise");
    }
    if (layout.heading == nullptr) return;
    // It may be in the corner, or be a title with as many words as the table has columns.
    maximise_ = asks_for_greatest(joined(layout.heading->cells, " ")).value_or(maximise_);
  }

  void require_room(const Problem& problem, const Line& first) {
    const std::size_t side = std::max(problem.workers, problem.jobs);
    if (side > most_workers) refuse_size(file_, first);
    cells_ += side * side;
    if (cells_ <= most_cells_in_a_file) return;
    file_.refuse(
        first,
        fmt::format(
            "the tables so far are past the limit of {} cells, once each is padded to a square",
            format_count(most_cells_in_a_file)));
  }

  // An infinity forbids a pair only if it is the worst pay, and not the best.
  [[nodiscard]] bool is_forbidden(const Row& row, std::size_t column) const {
    if (row.kind(column) != Kind::infinity) return row.kind(column) == Kind::empty;
    const std::string_view cell = row.cell(column);
    if ((cell.starts_with('-') || cell.starts_with("−")) == maximise_) return true;
    file_.refuse(row.line,
                 fmt::format("{} would be better than any pay: for a forbidden pair, write {}",
                             cited(cell), maximise_ ? "-inf" : "inf"));
  }

  void add(TableShape layout) {
    read_goal(layout);
    const Line& first = (layout.heading != nullptr ? layout.heading : &layout.body.front())->line;
    Problem problem{.workers = layout.body.size(),
                    .jobs = layout.pay_columns.size(),
                    .maximise = maximise_,
                    .worker_names = std::move(layout.worker_names),
                    .job_names = std::move(layout.job_names)};
    require_room(problem, first);

    std::vector<TypedAmount> cells;
    cells.reserve(problem.workers * problem.jobs);
    problem.pay.reserve(problem.workers * problem.jobs);
    for (const Row& row : layout.body) {
      for (const std::size_t column : layout.pay_columns) {
        problem.pay.push_back(is_forbidden(row, column) ? forbidden : 0);
        if (problem.pay.back() == 0) cells.push_back({row.cell(column), &row.line});
      }
    }
    Amounts amounts = read_amounts(file_, cells, rows_.delimiter);
    auto value = amounts.values.begin();
    for (Wide& pay : problem.pay) pay = pay == forbidden ? pay : *value++;
    problem.unit = std::move(amounts.unit);
    typed_.notes.insert(typed_.notes.end(), layout.notes.begin(), layout.notes.end());
    typed_.notes.insert(typed_.notes.end(), amounts.notes.begin(), amounts.notes.end());
    typed_.puzzles.push_back({make_case(std::move(problem)), first.number});
  }

  const TextFile& file_;
  Rows rows_;
  bool maximise_ = false;
  bool is_stated_ = false;  // whether a line has said which
  std::size_t cells_ = 0;
  TypedCases typed_;
};

}  // namespace

TypedCases read_cases(const TextFile& file, const RefereeOptions& /*options*/) {
  return Reader(file).read();
}

}  // namespace pb::assignment
