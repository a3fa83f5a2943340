#include "contest/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "contest/headings.hpp"
#include "report/csv_cells.hpp"
#include "report/grades.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// "Lab 3 (4711)" is the assignment "Lab 3". Nothing for any other heading.
std::optional<std::string> assignment_in(std::string_view heading) {
  heading = trimmed(heading);
  const std::size_t bracket = heading.rfind('(');
  if (bracket == std::string_view::npos || !heading.ends_with(')') ||
      !parse_number<std::uint64_t>(heading.substr(bracket + 1, heading.size() - bracket - 2)))
    return std::nullopt;
  return lower_case(trimmed(heading.substr(0, bracket)));
}

}  // namespace

Gradebook::Gradebook(const Course& course, const std::string& title) : path_(*course.gradebook) {
  const std::string text = as_utf8(path_, read_file(path_, largest_text_file));
  has_mark_ = text.starts_with("\ufeff");
  find_table(replaced(text, "\ufeff", ""));
  const Headings headings(rows_.front());
  is_moodle_ = headings.system() == course_system::moodle;
  column_ = is_moodle_ ? *headings.find("grade") : canvas_column(course, title);
  students_columns_ = headings.name_columns();
  for (const char* name : {"emailaddress", "sisloginid", "group", "onlinetext"}) {
    if (const auto column = headings.find(name)) students_columns_.push_back(*column);
  }
  find_full_marks();
  // Its upload form expects commas, whatever a spreadsheet has saved since.
  if (is_moodle_ || delimiter_ == '\t') delimiter_ = ',';
}

// A title above the headings, or an empty row, would make the upload fail.
void Gradebook::find_table(const std::string& text) {
  for (const char delimiter : {',', ';', '\t'}) {
    rows_ = exact_rows(text, delimiter);
    rows_.erase(rows_.begin(), std::ranges::find_if(rows_, [](const Row& row) {
                  return !Headings(row).system().empty();
                }));
    if (rows_.empty()) continue;
    delimiter_ = delimiter;
    const Row headings = rows_.front();
    std::erase_if(rows_, [](const Row& row) { return trimmed(joined(row, "")).empty(); });
    for (Row& row : rows_) row.resize(std::max(row.size(), headings.size()));
    return;
  }
  throw UsageError(path_ + " is no longer Moodle's grading worksheet or Canvas's gradebook");
}

std::size_t Gradebook::canvas_column(const Course& course, const std::string& title) const {
  const std::string wanted = lower_case(trimmed(course.column.value_or(title)));
  std::vector<std::size_t> all;
  std::vector<std::size_t> named;
  std::vector<std::string> headings;
  for (std::size_t i = 0; i < rows_.front().size(); ++i) {
    const std::string& heading = rows_.front()[i];
    const std::optional<std::string> assignment = assignment_in(heading);
    if (!assignment) continue;
    all.push_back(i);
    headings.push_back(cited(heading));
    if (assignment == wanted || lower_case(trimmed(heading)) == wanted) named.push_back(i);
  }
  if (named.size() == 1) return named.front();
  if (all.size() == 1 && !course.column) return all.front();
  throw UsageError(
      fmt::format("cannot tell which assignment in {} to fill in: add column = \"NAME\" under "
                  "[grading]. It has {}",
                  path_, all.empty() ? "none" : shortened(joined(headings, ", "), 1000)));
}

void Gradebook::find_full_marks() {
  const std::size_t column = is_moodle_ ? *Headings(rows_.front()).find("maximumgrade") : column_;
  const auto row = std::find_if(rows_.begin() + 1, rows_.end(), [&](const Row& each) {
    return is_moodle_ ? !trimmed(each[column]).empty()
                      : Heading(each.front()).name == "pointspossible";
  });
  if (row == rows_.end()) return;
  const std::string cell(trimmed((*row)[column]));
  has_decimal_commas_ = !is_moodle_ && delimiter_ == ';' && cell.find('.') == std::string::npos;
  // Of a dot and a comma, the first sets off the thousands.
  std::string number = cell;
  if (number.find('.') != std::string::npos && number.find(',') != std::string::npos)
    number.erase(number.find_first_of(".,"), 1);
  full_marks_ = parse_number<double>(replaced(number, ",", "."));
  if (!full_marks_ && !cell.empty())
    throw UsageError(
        fmt::format("{} has {} for full marks, which is not a number", path_, cited(cell)));
  if (!(full_marks_ > 0)) full_marks_.reset();
}

std::string Gradebook::line_of(const Row& row) const {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool is_guarded = std::ranges::count(students_columns_, i) > 0 && starts_formula(row[i]);
    const std::string cell = (is_guarded ? "'" : "") + row[i];
    const bool needs_quotes =
        cell.find_first_of(std::string("\"\r\n") + delimiter_) != std::string::npos;
    if (i > 0) line += delimiter_;
    line += needs_quotes ? fmt::format("\"{}\"", replaced(cell, "\"", "\"\"")) : cell;
  }
  return line + "\n";
}

std::string Gradebook::filled(const std::map<std::string, std::optional<double>>& shares,
                              double most, std::vector<std::string>& changed) const {
  const Headings headings(rows_.front());
  const std::size_t id_column = headings.id_columns().front();
  std::string text = has_mark_ ? "\ufeff" : "";
  for (Row row : rows_) {
    const auto share = shares.find(participant_id(row[id_column]));
    std::string& cell = row[column_];
    const std::string before = replaced(trimmed(cell), ",", ".");
    const bool is_excused = lower_case(before) == "ex";
    if (share != shares.end() && (share->second || before.empty()) && !is_excused) {
      cell = points_text(share->second.value_or(0) * full_marks_.value_or(most));
      if (parse_number<double>(before) &&
          parse_number<double>(before) != parse_number<double>(cell))
        changed.push_back(
            fmt::format("{} from {} to {}", cited(row[students_columns_.front()]), before, cell));
      if (has_decimal_commas_) cell = replaced(cell, ".", ",");
    }
    text += line_of(row);
  }
  return text;
}

}  // namespace pb
