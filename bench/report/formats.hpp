#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "record/record.hpp"

namespace pb {

// `earlier` are older runs, oldest first.
using Renderer = std::string (*)(const Record& record, std::span<const Record> earlier);

// One --report: where it goes, and how it is rendered.
struct ReportTarget {
  std::filesystem::path path;
  std::string_view format;
  Renderer render;        // null if it needs more than a record
  std::string_view mark;  // what every report in this format contains
  bool is_private;        // it is for the teacher or one student, so --redact leaves it whole
};

// [FORMAT=]FILE. Throws UsageError if the format is unknown, or cannot be told from the name.
ReportTarget parse_report_target(std::string_view word);

}  // namespace pb
