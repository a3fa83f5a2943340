#pragma once

// Moodle's grading worksheet or Canvas's gradebook, to be filled in and uploaded again.

#include <map>
#include <string>
#include <vector>

#include "record/course.hpp"

namespace pb {

class Gradebook {
 public:
  // In Canvas's, the column is the course's own choice, the one that has the `title`, or the only
  // assignment. Throws UsageError if it has none to fill.
  Gradebook(const Course& course, const std::string& title);

  // What the course system takes for full marks, if it says.
  [[nodiscard]] std::optional<double> full_marks() const { return full_marks_; }

  // `shares` are of full marks, by the students' ids, and are nothing for those who sent nothing.
  // Those get 0, unless they have a grade or an excuse already. Without full marks of the system's,
  // `most` stands for them.
  [[nodiscard]] std::string filled(const std::map<std::string, std::optional<double>>& shares,
                                   double most, std::vector<std::string>& changed) const;

 private:
  using Row = std::vector<std::string>;

  void find_table(const std::string& text);
  [[nodiscard]] std::size_t canvas_column(const Course& course, const std::string& title) const;
  void find_full_marks();
  [[nodiscard]] std::string line_of(const Row& row) const;

  std::string path_;
  std::vector<Row> rows_;  // the headings first
  char delimiter_ = ',';
  bool is_moodle_ = false;
  bool has_mark_ = false;  // of byte order
  bool has_decimal_commas_ = false;
  std::size_t column_ = 0;
  std::vector<std::size_t> students_columns_;  // whose text a student can choose
  std::optional<double> full_marks_;
};

}  // namespace pb
