#pragma once

// The reports that need more than a record: the roster's own file, or the entries' sources.

#include "cli/planning/run_plan.hpp"

namespace pb {

// The course system's file filled in, if that is the roster. Throws UsageError.
std::string grades_report(const Record& record);

// Throws UsageError if the plan's roster could not be filled in, and tells of any scaling.
void check_gradebook(const RunPlan& plan, const std::string& title);

std::string similarity_report(const RunPlan& plan, const std::string& title);

// Tells of submissions that are the same byte for byte.
void note_identical_entries(const RunPlan& plan);

}  // namespace pb
