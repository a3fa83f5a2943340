#pragma once

// One function, and one file, for each format.

#include <span>
#include <string>

#include "record/record.hpp"

namespace pb {

// `earlier` are older runs, oldest first, for the history.
std::string to_html(const Record& record, std::span<const Record> earlier);

// Stays under the 1 MiB of GitHub's step summary, and says what it left out.
std::string to_markdown(const Record& record);

std::string to_csv(const Record& record);
std::string to_junit(const Record& record);

// These two are for a record whose grades are final. Gradescope's results.json is for one entry,
// and throws UsageError if there are more.
std::string to_grades(const Record& record);
std::string to_gradescope(const Record& record);

// For Google Benchmark's compare.py.
std::string to_gbench(const Record& record);

// For github-action-benchmark's customSmallerIsBetter.
std::string to_action(const Record& record);

}  // namespace pb
