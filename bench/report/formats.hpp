#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "record/record.hpp"

namespace pb {

// One --report: where it goes, and how it is rendered.
struct ReportTarget {
  std::filesystem::path path;
  std::string (*render)(const Record&);
};

// [FORMAT=]FILE. Throws UsageError if the format is unknown, or cannot be told from the name.
ReportTarget parse_report_target(std::string_view word);

}  // namespace pb
