#pragma once

// Each student's points, and the reasons for them.

#include <optional>
#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb {

struct GradePart {
  const Board* board = nullptr;
  std::string name;  // a family's or "speed", after the board's if there are several
  double points = 0;
  double most = 0;
  std::string why;
};

struct Grade {
  std::vector<GradePart> parts;  // the same ones for every student
  std::uint64_t days_late = 0;
  double late_percent = 0;
  double points = 0;
  double most = 0;
  double share = 0;  // the one over the other, before they were rounded
};

// Null unless it is a graded contest's.
const Course* course_of(const Record& record);

// Nothing if its grades are final.
std::optional<std::string> why_ungraded(const Record& record);

// For an entry's name, or for someone who sent none. The record's grades must be final.
Grade grade_of(const Record& record, const std::optional<std::string>& entry);

// "7.5".
std::string points_text(double points);

// "10% off, for being 1 day late", or nothing.
std::string penalty_text(const Grade& grade);

// "missing", or the entry's first verdict that is not `pass`, or that.
std::string status_of(const Record& record, const Student& student);

// Its result on the first board that has one, or null.
const EntryResult* first_result(const Record& record, const std::optional<std::string>& entry);

}  // namespace pb
