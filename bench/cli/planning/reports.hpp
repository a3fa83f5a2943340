#pragma once

#include "cli/terminal/options.hpp"
#include "report/formats.hpp"

namespace pb {

constexpr Option allow_failures_option{"allow-failures", nullptr,
                                       "exit with 0 even if an entry fails"};

OptionGroup report_options();

// What the user asked to have done with results: compare, redact, show and write.
class Reports {
 public:
  // Reads the baseline. Throws UsageError.
  explicit Reports(const Arguments& arguments);

  [[nodiscard]] bool has_record() const;

  [[nodiscard]] bool has_gate() const { return gate_percent_.has_value(); }

  // Compares with the baseline, and under --redact removes the seed and the cases. Doing so again
  // changes nothing.
  void prepare(Record& record) const;

  // Prints to stdout, or to stderr if a report has taken stdout.
  void show(const Record& record, const Board& board) const;

  // For a run that goes on: if it is killed, its finished boards are on disk.
  void save_so_far(const Record& record) const;

  // Writes every report, then shows the boards from `first_unshown` on. If one of these fails, it
  // still does the rest before it throws.
  void finish(const Record& record, std::size_t first_unshown,
              std::span<const Record> earlier = {}) const;

 private:
  void show(std::string_view text) const;

  std::vector<ReportTarget> targets_;
  std::optional<std::filesystem::path> feedback_folder_;
  bool stdout_taken_ = false;
  bool redact_;
  std::optional<double> gate_percent_;
  std::optional<Record> baseline_;
};

}  // namespace pb
