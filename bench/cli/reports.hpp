#pragma once

#include "cli/options.hpp"
#include "report/formats.hpp"

namespace pb {

OptionGroup report_options();

// The files that the user asked for.
class Reports {
 public:
  // Throws UsageError for any that could not be written, so that no run is lost to a typing slip.
  explicit Reports(const Arguments& arguments);

  // Prints to stdout, or to stderr if a report has taken stdout.
  void show(const Board& board) const;
  void show(std::string_view text) const;

  // Tries them all before it throws for any.
  void write(const Record& record) const;

 private:
  std::vector<ReportTarget> targets_;
  bool stdout_taken_ = false;
};

}  // namespace pb
