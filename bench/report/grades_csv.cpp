#include <fmt/format.h>

#include "report/csv_cells.hpp"
#include "report/grades.hpp"
#include "report/renderers.hpp"
#include "support/text.hpp"

namespace pb {

// No place is in it, so that one student's regrade changes no other row.
std::string to_grades(const Record& record) {
  std::vector<std::string> headings{"name",   "id",        "points",      "out_of",
                                    "status", "days_late", "late_penalty"};
  for (const GradePart& part : grade_of(record, {}).parts) headings.push_back(text_cell(part.name));
  headings.insert(headings.end(), {"sent", "entry", "remark"});
  // Without the byte-order mark, Excel does not read UTF-8.
  std::string text = "\ufeff" + joined(headings, ",") + "\r\n";
  for (const Student& student : course_of(record)->students) {
    const Grade grade = grade_of(record, student.entry);
    std::vector<std::string> cells{text_cell(student.name),        text_cell(student.id),
                                   points_text(grade.points),      points_text(grade.most),
                                   status_of(record, student),     std::to_string(grade.days_late),
                                   points_text(grade.late_percent)};
    for (const GradePart& part : grade.parts) cells.push_back(points_text(part.points));
    const EntryResult* result = first_result(record, student.entry);
    const bool has_postmark =
        result != nullptr && result->contestant && !result->contestant->postmark.empty();
    const bool has_hand_in = result != nullptr && result->hand_in;
    cells.insert(cells.end(), {text_cell(has_postmark  ? result->contestant->postmark
                                         : has_hand_in ? result->hand_in->sent
                                                       : ""),
                               text_cell(student.entry.value_or("")),
                               student.is_on_roster ? "" : "not on the roster"});
    text += joined(cells, ",") + "\r\n";
  }
  return text;
}

}  // namespace pb
